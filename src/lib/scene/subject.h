// What there is to look at. One stray object far from the rest would otherwise shrink the scene to
// less than a pixel of the default view, and to less than a texel of its shadow maps.
#pragma once

#include "lib/scene/scene.h"

typedef struct {
    Box bounds;
    uint32_t strays; // left out of the bounds: each is a speck, far from most of the objects
} Subject;

// `whole` holds every object, however loosely. With no strays it is the result.
Subject scene_subject(const Scene *scene, Box whole);
