// What the inspection views are made of.
#pragma once

#include "lib/render/inspect/inspect.h"

// Runs inspect/classify.comp for the view, against the pyramid that its frame left.
void classify_objects(Renderer *r, const View *view);

// inspect/finish.comp. Set its uniforms between the two.
void use_finish(Renderer *r, Show show);
void run_finish(const Target *target);

// For a vertex shader that includes inspect/line.glsl. False if it does not compile.
bool use_line_program(Renderer *r, const char *vertex_shader);

// Replaces the picture of `frozen` with one of the same scene from outside.
bool observe_frozen(Renderer *r, const Shot *frozen, const Inspection *inspection, Error *error);
