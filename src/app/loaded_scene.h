// A scene in its three forms, as it was read, as arrays and on the GPU, with what the program keeps
// beside the library's renderer.
#pragma once

#include "app/inspect/command_log.h"
#include "app/inspect/inspector.h"
#include "app/methods/methods.h"
#include "app/scene/builtin/swarm.h"
#include "app/scene/open.h"
#include "lib/world/world.h"

// Whether loaded_scene_draw draws a frame again until it has had all that it needs.
typedef enum {
    PATIENCE_NONE,
    PATIENCE_FOR_PAGES,     // a budget that is too small is then an error,
    PATIENCE_RAISES_BUDGET, // or is doubled until the frame fits
    PATIENCE_FOR_LISTS,     // too, which only makes a frame faster
} Patience;

// It points into itself, so it stays where it was made.
typedef struct {
    Scene scene;
    Layout layout;
    OdWorld world;    // which fills those two
    Swarm *swarm;     // if it is edited before each frame,
    bool holds_still; // unless more samples of one picture are being taken
    Patience patience;
    uint32_t raised_budgets[2]; // with levels of detail, and at full detail

    Renderer *renderer; // these four come with loaded_scene_upload
    MethodState methods;
    Inspector inspector;
    CommandLog *command_log;
} LoadedScene;

// What the settings need of each mesh. Leaving out the rest saves time at the start.
ShapeOptions shapes_for(const Settings *settings);

// Takes the scene over, gives it to the library and has it built. Needs no GL. NULL on failure.
LoadedScene *loaded_scene_create(Scene scene, ShapeOptions shapes, bool swarms, Error *error);

// Puts the layout on the GPU, with a new renderer in place of any that it had.
bool loaded_scene_upload(LoadedScene *loaded, Programs *programs, Error *error);

// frame_draw, by any of METHODS.
bool loaded_scene_draw(LoadedScene *loaded, const Settings *settings, const Viewpoint *viewpoint,
                       Error *error);

// Fails with the line that says so.
bool budget_too_small(const Settings *settings, const PageReport *pages, Error *error);

void loaded_scene_free(LoadedScene *loaded); // takes NULL too
