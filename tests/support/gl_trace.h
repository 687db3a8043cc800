// Listens to GL's calls, and notes what each command does to each buffer and texture. It asks the
// driver what is bound and reads the shaders' own text, so it knows nothing of passes or of how the
// renderer chooses its barriers.
#pragma once

#include <glad/gl.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
    EVENT_BARRIER,         // glMemoryBarrier, with `bits`
    EVENT_TEXTURE_BARRIER, // glTextureBarrier
    EVENT_READ,            // by a draw or a dispatch, in the way that `bits` names
    EVENT_STORE,           // by a shader, likewise
    EVENT_UPDATE,          // a clear, a copy, an upload or a read by the CPU, likewise
    EVENT_RENDER,          // into an attachment
    EVENT_FEEDBACK,        // a shader fetches a texture that is attached to the bound framebuffer
} EventKind;

typedef struct {
    EventKind kind;
    GLbitfield bits;
    uint32_t command;  // events of one command share it
    uint32_t resource; // from 1, in the order of their first use
    char program[48];
} Event;

typedef struct {
    Event *events; // an stb_ds array
    uint32_t unbound_blocks, without_framebuffer;
    uint32_t storage_bindings; // one more than the highest that a program used
} Trace;

void trace_begin(void);
Trace trace_end(void);
