// Finds a loop that never ends, on a software driver. llvmpipe ends such a loop by itself, so the
// shader may give right answers there, and hang a GPU. The student's loops are therefore rewritten
// to count their iterations, and to raise a counter when there are too many.
#pragma once

#include "lib/gpu/context.h"
#include "lib/gpu/source.h"

// Makes the files that `places` reads from disk count their iterations.
void loop_limit_apply(ShaderPlaces *places);

// Creates and binds the counter.
GLuint loop_limit_begin(void);

// Deletes the counter. Returns whether all loops since loop_limit_begin() ended by themselves.
bool loop_limit_end(GLuint counter);
