// The cameras that a scene is checked from.
#pragma once

#include "app/sequence.h"
#include "lib/layout/layout.h"

typedef struct {
    Viewpoint viewpoint;
    float distance; // a draw distance that cuts through the view, or 0
    float away;     // how far what it looks at is
} Trial;

// Runs of five: a jump, a frame standing still, and three on the move. The first run starts from
// `first`; the others near objects, some inside them, some orthographic. They depend on
// nothing but the arguments. The caller frees the result.
Trial *make_trials(const Layout *layout, const Viewpoint *first, uint32_t count);

// For a scene with this many triangles, all of which each camera draws.
uint32_t usual_camera_count(uint64_t triangles);

// Runs of five frames in a row, spread over the sequence's first `frames`. The caller frees them.
Trial *make_path_trials(const Sequence *sequence, uint32_t frames, uint32_t count);

// Levels of detail show from far away. So the cameras of a run step back to 1, 2, 4, 8 and 16 times
// their distance.
Trial stepped_back(Trial trial, uint32_t number);

// Puts the camera's number and the options that show it before the error's text.
void name_camera(Error *error, uint32_t number, const Scene *scene, const Viewpoint *viewpoint);
