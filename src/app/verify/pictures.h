// Holds the culled picture against the unculled one.
#pragma once

#include "app/loaded_scene.h"

typedef struct {
    uint64_t pixels, covered;
    uint64_t ties;   // two objects at the same depth, and the other one won
    uint64_t strays; // only for a method with its own rasteriser: pixels that it draws otherwise
    uint64_t objects, outside_frustum, occluded;
    uint64_t triangles, drawn_triangles;
} PictureTally;

// Draws the viewpoint twice at full detail with no draw distance, once as `settings` say and once
// with nothing culled. Every depth must have the same bits. A failure names the pixel and the
// object.
bool check_picture(LoadedScene *loaded, const Settings *settings, const Viewpoint *viewpoint,
                   PictureTally *tally, Error *error);

// The index in the layout of the object that `--show ids` paints in this colour, which is not
// black.
uint32_t object_of_color(const uint8_t rgb[3]);
