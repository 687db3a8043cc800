// Finds the objects that each mesh is drawn next to. A mesh may have millions of objects, so a few
// of them, spread over the scene's list, stand for all.
#pragma once

#include "lib/scene/scene.h"

enum { MAX_EXAMPLES = 6, MAX_NEIGHBOURS = 128 };

typedef struct {
    uint32_t object;
    Transform to_mesh, from_mesh; // between its own space and that of the mesh
    float rounding;               // how far they may be off, in the mesh's units
    bool constant; // it stands there in several copies of the mesh, as a part of one model
} Neighbour;

typedef struct {
    uint32_t object_count;
    uint32_t first_object;
    Neighbour *neighbours; // an stb_ds array, largest first
} MeshUse;

// `boxes` has one per mesh. Only those meshes get neighbours that are `wanted`. Returns one entry
// per mesh, from malloc.
MeshUse *find_mesh_uses(const Scene *scene, const Box *boxes, const bool *wanted);
