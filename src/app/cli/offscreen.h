// What the commands without a window share: a context, and the scene and camera that were asked
// for.
#pragma once

#include "app/cli/options.h"
#include "app/headless.h"
#include "app/loaded_scene.h"
#include "app/sequence.h"

typedef struct {
    Headless headless;
    Programs programs;
    LoadedScene *loaded;
    Sequence sequence;
} Offscreen;

// A failure leaves nothing to close.
bool offscreen_open(Offscreen *offscreen, const Options *options, ShapeOptions shapes,
                    Error *error);
void offscreen_close(Offscreen *offscreen);

// The two halves of opening, for several scenes in one context. Each load replaces the last.
bool offscreen_start(Offscreen *offscreen, const Options *options, Error *error);
bool offscreen_load(Offscreen *offscreen, const Options *options, ShapeOptions shapes,
                    Error *error);

// sequence_cover_path, with what the options say of the frames.
uint32_t offscreen_cover_path(Offscreen *offscreen, const Options *options, uint32_t most);
