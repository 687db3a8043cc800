// An OpenGL context, whoever made it: what it can do, and the first thing that went wrong in it.
#pragma once

#include <stdatomic.h>
#include <stdint.h>

#include <glad/gl.h>

#include "base/error.h"

enum { GUARANTEED_SAMPLERS = 16 }; // in one shader

typedef struct {
    const char *renderer, *version_text;
    int version; // 45 or 46
    bool software;
    bool bindless, atomics_64;
    bool nv_mesh_shaders, ext_mesh_shaders;
    uint32_t most_bindless_handles;
    bool is_zink;
    uint32_t most_clustered_instances; // each needs room for a command; the rest are drawn whole
    uint64_t storage_block_bytes;
    uint64_t memory_bytes; // 0 if the driver does not say
    uint32_t storage_bindings;
    uint32_t texture_arrays; // that shading has samplers for
    uint32_t texture_size, array_layers, subpixel_bits;
    float anisotropy;
} Capabilities;

typedef struct {
    Capabilities can;
    bool is_ours; // or its errors and its debug callback are another program's
    atomic_int fault_state;
    Error fault;
} Gl;

// NVIDIA gives exactly the version asked for. The last is there so that an old driver gets a
// context, and can be named when it is refused.
static const int GL_VERSIONS_TO_TRY[] = {46, 45, 32};

// By its GL_RENDERER string.
bool renderer_is_software(const char *renderer);

// Takes the current context into use. Refuses a driver that is too old, naming what it lacks.
// `gl` must stay where it is while the context lives.
bool gl_adopt(Gl *gl, GLADloadfunc load, Error *error);

// For a context that this program made: from now on, any GL error is a fault.
void gl_own(Gl *gl);

// Keeps the first fault until it is taken, so that passes need not check each call.
void gl_fail(Gl *gl, const Error *fault);
void gl_fail_for_memory(Gl *gl);
bool gl_has_fault(const Gl *gl);
bool gl_take_fault(Gl *gl, Error *error); // false if there was one

// The same after asking the driver too, which may wait for it: not for every frame.
bool gl_check(Gl *gl, Error *error);

// Whether it says that the GPU's memory, or the size that it allows a buffer, was not enough.
bool gl_fault_is_memory(const Error *fault);

// Whether nothing more can be drawn: the context is lost, or out of memory.
bool gl_fault_is_fatal(const Error *fault);
