// Turns a shader file into the text that a driver compiles: version, defines, prelude, includes.
#pragma once

#include <stdint.h>

#include "base/error.h"
#include "lib/gpu/variant.h"

// Paths are relative to glsl/. A file comes from the first place that has it, and else
// from the binary itself.
typedef struct {
    const char *folder;                 // laid out as glsl/ is
    const char *const *only_paths;      // of the folder, ending with NULL; NULL for all
    const char *preamble;               // a file to include after the prelude, or NULL
    char *(*rewrite)(const char *text); // if set, changes each file from disk, keeping its lines
} ShaderPlaces;

typedef struct {
    uint32_t file, line;
} SourceLine;

// stb_ds arrays.
typedef struct {
    char *text;           // ends with a zero
    SourceLine *lines;    // where each line of the text came from
    char **paths;         // the files that it includes
    char **names;         // and what to call them in a message
    bool *may_be_skipped; // whether each has so far been included only inside an #if
} Source;

// The path's ending adds a define to the variant's, such as STAGE_frag. Free the source even after
// a failure.
bool source_expand(Source *source, const ShaderPlaces *places, int gl_version, const char *path,
                   Variant variant, Error *error);
void source_free(Source *source);

// The first error in a driver's log, as "file:line: message".
void source_explain(const Source *source, const char *log, Error *error);

// The file on disk that stands for `path`, or NULL if the binary's own copy does. The caller frees
// it.
char *source_file_on_disk(const ShaderPlaces *places, const char *path);
