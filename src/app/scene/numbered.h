// Output names such as "frames/%04d.png", which stand for a file for each frame.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Whether the file's own name holds %d, or %0Nd with N from 1 to 9. Any other % is plain text.
bool name_is_numbered(const char *name);

// The name of one file; any other name stays as it is. The caller frees it.
char *numbered_name(const char *name, uint32_t number);

// The files that the name could replace: those of its form that exist, or else itself. An stb_ds
// array, for texts_free.
char **numbered_files(const char *name);
