// Works out which glMemoryBarrier bits a command needs (OpenGL 4.6, section 7.13.2). A bit names
// how the next command will use the memory, not how a shader wrote it. So a use needs its bit if a
// shader wrote the resource after that bit was last issued.
#pragma once

#include <stdint.h>

#include <glad/gl.h>

// When a buffer or a texture was last used, counted in passes.
typedef struct {
    uint64_t written; // by a shader
    uint64_t used;    // in any way
} Usage;

typedef struct {
    uint64_t passes;     // that have been started
    uint64_t issued[16]; // for each bit: how many passes had been started when it was last issued
    GLbitfield needed;   // by the command being prepared
} Barriers;

// The next command reads the resource, or updates it without a shader, in the way that `bit` names.
void barriers_before_use(Barriers *barriers, const Usage *usage, GLbitfield bit);

// The next command's shader stores to it. Stores must wait for earlier reads as well.
void barriers_before_store(Barriers *barriers, const Usage *usage, GLbitfield bit);

// Issues what those two have found, in one call or none.
void barriers_issue(Barriers *barriers);
