// The ways to draw that the GPU-driven ones are compared with. Each replaces the middle step of
// lib/frame.h.
#pragma once

#include "app/inspect/command_copy.h"
#include "app/methods/cpu_list.h"
#include "lib/frame.h"

extern const Method PER_OBJECT, INSTANCED, CPU_CULL, READBACK, PER_BATCH;
extern const Method *const METHODS[]; // these and the library's; ends with NULL

// What they keep from one frame of a renderer to the next. It starts as zeros.
typedef struct {
    CpuList cpu_list;
    Buffer *cpu_visible; // which other views leave alone, so that it can last
    CommandCopy readback[MODEL_KINDS];
} MethodState;

void method_state_free(MethodState *state);

// frame_draw_opaque for every method.
void method_draw_opaque(MethodState *state, const Frame *frame);

void draw_listed_by_cpu(MethodState *state, const Frame *frame);
void draw_read_back(MethodState *state, const Frame *frame);
void draw_per_batch(const Frame *frame);

// A direct call for a command that the CPU holds, after bind_pass.
void draw_instanced(Gpu *gpu, const DrawElementsCommand *command);
