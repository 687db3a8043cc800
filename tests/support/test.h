// What every test includes: cmocka, after the headers that it needs.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/memory.h"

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

void assert_contains(const char *text, const char *part);

// A path in a folder that is this program's own and goes when it exits, as does the string.
const char *scratch_path(const char *name);

// Writes a file there, making the folders in `name`, and returns its path.
const char *scratch_file(const char *name, const void *data, size_t size);
const char *scratch_text(const char *name, const char *text);
