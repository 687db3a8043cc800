// A scene in its three forms: as it was read, as arrays, and on the GPU.
#pragma once

#include "app/scene/open.h"
#include "lib/render/renderer.h"

// It points into itself, so it stays where it was made.
typedef struct {
    Scene scene;
    Layout layout;
    Renderer *renderer;
} Stage;

// What the settings need of each mesh. Leaving out the rest saves time at the start.
ShapeOptions shapes_for(const Settings *settings);

void stage_free(Stage *stage); // takes NULL too
