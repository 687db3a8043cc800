// What the tests need of the operating system beyond base/os.h.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef _WIN32
enum { ON_WINDOWS = true };
#define NULL_DEVICE "NUL"
#else
enum { ON_WINDOWS = false };
#define NULL_DEVICE "/dev/null"
#endif

// Until the running test ends, a bad access says where it was and ends the program. cmocka would
// name only the signal, which cannot tell a driver's crash from ours.
void trace_crashes(void);

char *make_temporary_folder(void);    // the caller frees the path
void remove_folder(const char *path); // with all that it holds

// The first is false where this user cannot make one, as on Windows by default and under Wine.
bool make_symbolic_link(const char *target, const char *path);
bool make_hard_link(const char *target, const char *path);

// For this program and those that it starts. NULL removes the variable.
void set_variable(const char *name, const char *value);

size_t heap_bytes_in_use(void);
uintptr_t thread_id(void);

// Of the context that headless_open made.
typedef void GlFunction(void);
GlFunction *find_gl_function(const char *name);

// For process.h. A program starts in `folder`, and ends with this one at the latest.
intptr_t program_start(const char *const *arguments, const char *folder, const char *output_path,
                       const char *errors_path);
bool program_has_ended(intptr_t id, int *status); // once true, the id is void
void program_stop(intptr_t id);
