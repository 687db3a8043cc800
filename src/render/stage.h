// The whole way from a name to a scene on the GPU: scene, layout, renderer.
#pragma once

#include "render/renderer.h"
#include "scene/open.h"

// It points into itself, so it stays where it was opened.
typedef struct {
    Scene scene;
    Layout layout;
    Renderer *renderer;
} Stage;

// What the settings need of each mesh. Leaving out the rest saves time at the start.
ShapeOptions shapes_for(const Settings *settings);

// A failure leaves nothing to close.
bool stage_open(Stage *stage, Programs *programs, const SceneRequest *request, ShapeOptions shapes,
                Error *error);

// The same for a scene that is already made. The stage takes it over, even if it fails.
bool stage_adopt(Stage *stage, Programs *programs, Scene scene, ShapeOptions shapes, Error *error);

void stage_close(Stage *stage);
