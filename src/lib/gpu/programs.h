// Shader programs, compiled when first asked for and kept.
#pragma once

#include "lib/gpu/context.h"
#include "lib/gpu/interface.h"
#include "lib/gpu/source.h"

enum { MAX_STAGES = 3 };

typedef struct {
    const char *stages[MAX_STAGES]; // paths in glsl/, as literals; the ending names the stage
    Variant variant;
} ProgramName;

typedef struct CachedProgram CachedProgram;

typedef struct {
    Gl *gl;
    ShaderPlaces places;
    CachedProgram *cache;
} Programs;

// The result lasts until the next call. A program that does not compile is NULL, and a fault in the
// context each time that it is asked for. All are NULL until a fault is taken, so that no shader
// runs past the end of a buffer that failed.
const Program *programs_get(Programs *programs, const ProgramName *name);

// Starts compiling, so that a driver with compiler threads can work on several at once.
void programs_prepare(Programs *programs, const ProgramName *name);

// Finishes the oldest of those, if there is one. NVIDIA leaves half of the work to this thread.
bool programs_finish_one(Programs *programs);

// Compiles again those whose files have changed on disk, and counts them. One that fails keeps its
// last good version; the result is false until it is mended.
bool programs_reload(Programs *programs, uint32_t *changed, Error *error);

void programs_free(Programs *programs);
