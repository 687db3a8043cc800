// Guards against an output file that would replace something other than an earlier output.
#pragma once

#include "base/error.h"

typedef enum { OUTPUT_PNG, OUTPUT_JPEG, OUTPUT_CHART, OUTPUT_GRADES, OUTPUT_FLIGHT } OutputKind;

// Refuses a scene's name, a folder, and an existing file whose contents are of another kind.
bool output_check_kind(const char *path, OutputKind kind, Error *error);

// Refuses `path` if it is the file `input`, by any name or link. `path` may be numbered, or NULL.
bool output_check_input(const char *path, const char *input, Error *error);
