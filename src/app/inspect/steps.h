// What the inspection views are made of.
#pragma once

#include "app/inspect/inspect.h"

// Puts each object to the view's tests, against the pyramid that its frame left. For SHOW_BOUNDS
// `out` gets the objects that are drawn, and else each object's fate.
void classify_objects(Renderer *r, const Method *method, const View *view, Buffer *out);

// Runs inspect/finish.comp over the target. `extra` has what that variant needs.
void finish_picture(Renderer *r, const View *view, Target target, Pass extra);

// For a vertex shader that includes inspect/line.glsl.
Pass line_pass(const Renderer *r, const View *view, const char *vertex_shader, Buffer *lines,
               Target target);

// Replaces the picture of `frozen` with one of the same scene from outside.
bool observe_frozen(LoadedScene *loaded, const Settings *settings, const Viewpoint *frozen,
                    const Inspection *inspection, Error *error);
