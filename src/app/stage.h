// A scene in its three forms, as it was read, as arrays and on the GPU, with what the program keeps
// beside the library's renderer.
#pragma once

#include "app/inspect/command_log.h"
#include "app/methods/methods.h"
#include "app/scene/builtin/swarm.h"
#include "app/scene/open.h"
#include "lib/world/world.h"

// For the inspection views. Each gets its storage when first used.
typedef struct {
    Buffer *boxed, *frozen_view;
    Target observed; // the frozen view's picture
} Inspector;

// It points into itself, so it stays where it was made.
typedef struct {
    Scene scene;
    Layout layout;
    OdWorld world;    // which fills those two
    Swarm *swarm;     // if it is edited before each frame,
    bool holds_still; // unless more samples of one picture are being taken

    Renderer *renderer; // these four come with stage_upload
    MethodState methods;
    Inspector inspector;
    CommandLog *command_log;
} Stage;

// What the settings need of each mesh. Leaving out the rest saves time at the start.
ShapeOptions shapes_for(const Settings *settings);

// Takes the scene over, gives it to the library and has it built. Needs no GL. NULL on failure.
Stage *stage_create(Scene scene, ShapeOptions shapes, bool swarms, Error *error);

// Puts the layout on the GPU, with a new renderer in place of any that it had.
bool stage_upload(Stage *stage, Programs *programs, Error *error);

// frame_draw, by any of METHODS.
bool stage_draw(Stage *stage, const Settings *settings, const Shot *shot, Error *error);

void stage_free(Stage *stage); // takes NULL too
