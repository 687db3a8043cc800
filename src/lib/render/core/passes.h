// The core path. In order: use_view, cull_objects, write_commands, draw_commands.
#pragma once

#include "lib/render/renderer.h"

void use_view(Renderer *r, const View *view);

// Lists the objects in the frustum and in range, each with its batch.
void cull_objects(Renderer *r, const View *view);

// The same with another shader for the objects, which may test more, on counters that the caller
// has zeroed.
void cull_objects_with(Renderer *r, const View *view, const char *shader);

// For a shader that includes core/compaction.glsl.
void use_cull_shader(Renderer *r, const View *view, const char *shader);

// Sorts the survivors by batch, and writes a command for each batch that has any.
void write_commands(Renderer *r);

// By atomics, with another shader for the batches.
void write_commands_with(Renderer *r, const char *shader);

// Its two halves, without their barriers, for passes that run beside them.
void dispatch_commands(Renderer *r, const char *shader);
void dispatch_scatter(Renderer *r);

// The one call.
void draw_commands(Renderer *r, const View *view);

// What draw_commands sets up, for methods that draw in other ways. False if it does not compile.
bool use_scene_program(Renderer *r, const View *view);
bool use_scene_program_with(Renderer *r, const View *view, const char *vertex, const char *defines);

// The call alone, with whatever program is in use.
void issue_commands(Renderer *r);
