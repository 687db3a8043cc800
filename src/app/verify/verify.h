// The GPU against the CPU reference and against the unculled picture, over many cameras.
#pragma once

#include "app/verify/lists.h"
#include "app/verify/pictures.h"

typedef struct {
    ListTally lists;
    PictureTally pictures;
} Tally;

// A failure names the camera, the object and the margin.
bool verify_scene(Stage *stage, const Settings *settings, const Shot *first, uint32_t cameras,
                  Tally *tally, Error *error);
