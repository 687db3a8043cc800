// A function that can fail returns false and leaves one line for the user in an Error.
#pragma once

#include <stdbool.h>

#ifdef __MINGW32__ // where plain `printf` names Microsoft's, which lacks %zu
#define PRINTF_DIALECT gnu_printf
#else
#define PRINTF_DIALECT printf
#endif
#define PRINTF_LIKE(index) __attribute__((format(PRINTF_DIALECT, index, (index) + 1)))

typedef struct {
    char text[1024];
} Error;

void error_set(Error *error, const char *format, ...) PRINTF_LIKE(2);

// Puts "context: " before the text, as the error travels up.
void error_prefix(Error *error, const char *format, ...) PRINTF_LIKE(2);

// For `return failure(error, "...")`. Macros, so that analysers see the false.
#define failure(...) (error_set(__VA_ARGS__), false)
#define failure_in(...) (error_prefix(__VA_ARGS__), false)

// One line on standard error. Control characters, which a file's names may hold, become '?'.
void report(const char *format, ...) PRINTF_LIKE(1);
