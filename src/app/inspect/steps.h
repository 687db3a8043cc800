// What the inspection views are made of.
#pragma once

#include "app/inspect/inspect.h"

// Of the ordinary frame that a view wraps.
Settings settings_of_frame(const Settings *settings);

// Uploads the view as the method culls it. Returns the base of a pass with inspect/fate.glsl.
Pass begin_fates(Renderer *r, const Method *method, const View *view, Show show);

// Puts each object to the view's tests, against the pyramid that its frame left. For SHOW_BOUNDS
// `out` gets the objects that are drawn, and else each object's fate.
void classify_objects(Renderer *r, const Method *method, const View *view, Buffer *out);

// Runs inspect/finish.comp over the target. `extra` has what that variant needs.
void finish_picture(Renderer *r, const View *view, Target target, Pass extra);

// For a vertex shader that includes inspect/line.glsl.
Pass line_pass(const Renderer *r, const View *view, const char *vertex_shader, Buffer *lines,
               Target target);

// With frustum culling alone: occlusion would replace the frozen camera's pyramid.
View observer_view(const Renderer *r, const Viewpoint *observer, float lod_error);

// Where the frozen camera's own picture stands in the observer's, in pixels.
typedef struct {
    uint32_t left, bottom, width, height;
} Inset;

Inset frozen_inset(uint32_t width, uint32_t height);

// Replaces the picture of `frozen` with one of the same scene from outside.
bool observe_frozen(LoadedScene *loaded, const Settings *settings, const Viewpoint *frozen,
                    const Inspection *inspection, Error *error);
