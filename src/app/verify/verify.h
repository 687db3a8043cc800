// The GPU against the CPU reference, the unculled picture and full detail, over many cameras.
#pragma once

#include "app/verify/blocks.h"
#include "app/verify/cameras.h"
#include "app/verify/lists.h"
#include "app/verify/pictures.h"

typedef struct {
    ListTally lists;
    PictureTally pictures;
    BlockTally blocks;
} Tally;

// A failure names the camera, the object and the margin.
bool verify_trials(LoadedScene *loaded, const Settings *settings, const Trial *trials,
                   uint32_t cameras, Tally *tally, Error *error);

// From the cameras that make_trials gives.
bool verify_scene(LoadedScene *loaded, const Settings *settings, const Viewpoint *first,
                  uint32_t cameras, Tally *tally, Error *error);
