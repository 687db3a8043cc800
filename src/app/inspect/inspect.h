// Views of what the pipeline decided. Each wraps an ordinary frame of the chosen method, and its
// own work is not in that frame's report.
#pragma once

#include "app/loaded_scene.h"

typedef struct {
    Camera observer;     // for SHOW_FROZEN: it draws, while the viewpoint's camera culls
    bool smooth;         // for SHOW_FROZEN: with four samples a pixel
    uint32_t hi_z_level; // past the pyramid's top, the top
} Inspection;

// A first frame has no depth to cull against, so it is not what a running one is like. If there has
// been none, this draws one that no observer sees.
bool inspect_prepare(LoadedScene *loaded, const Settings *settings, const Viewpoint *viewpoint,
                     Error *error);

// loaded_scene_draw for every value of settings->show.
bool inspect_draw(LoadedScene *loaded, const Settings *settings, const Viewpoint *viewpoint,
                  const Inspection *inspection, Error *error);

// A place from which to watch the viewpoint's camera: behind and above it, unless the request says
// otherwise.
Camera inspect_observer(const Renderer *r, const Settings *settings, const Viewpoint *viewpoint,
                        const CameraRequest *request);

// Of the pyramid, after a frame of SHOW_HI_Z.
uint32_t inspect_top_level(const Renderer *r);
