// Trees of leaf cards. Each species has one texture, with its bark beside its leaves, so that a
// tree is one object.
#pragma once

#include "lib/scene/scene.h"

typedef enum { SPRUCE, FIR, PINE, LARCH, OAK, BIRCH, MAPLE, POPLAR, SPECIES_COUNT } Species;

enum { TREE_VARIANTS = 3 };

typedef struct {
    uint32_t meshes[TREE_VARIANTS], material;
} TreeModels;

TreeModels trees_add(Scene *scene, Species species);
