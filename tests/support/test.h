// What every test includes: cmocka, after the headers that it needs.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "base/memory.h"
#include "system/system.h"

#ifdef __MINGW32__ // cmocka is built with the printf that knows %zu, and its formats are checked so
#define __printf__ __gnu_printf__
#endif
#include <cmocka.h>
#undef __printf__

#define TEST(name) static void name(void **state __attribute__((unused)))

// cmocka leaves a failed test by longjmp, which analysers cannot see.
#define stop_test(...)                                                                             \
    do {                                                                                           \
        fail_msg(__VA_ARGS__);                                                                     \
        abort();                                                                                   \
    } while (0)

// For a call that fills an Error: shows its text.
#define assert_ok(call, error)                                                                     \
    do {                                                                                           \
        if (!(call))                                                                               \
            stop_test("%s", (error).text);                                                         \
    } while (0)

// Skips the test for lack of `need`. If $ONEDRAW_MAY_LACK is set and does not list that word, the
// test fails instead, so that CI notices one that has stopped running.
#define skip_unless(condition, need)                                                               \
    do {                                                                                           \
        if (!(condition))                                                                          \
            skip_for_lack_of(need);                                                                \
    } while (0)
_Noreturn void skip_for_lack_of(const char *need);

void assert_contains(const char *text, const char *part);

// A path in a folder that is this program's own and goes when it exits, as does the string.
const char *scratch_path(const char *name);

// Writes a file there, making the folders in `name`, and returns its path.
const char *scratch_file(const char *name, const void *data, size_t size);
const char *scratch_text(const char *name, const char *text);
