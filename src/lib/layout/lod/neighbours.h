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

// From the space of one object to that of another.
Transform transform_between(const Transform *from, const Transform *to);

// The object `other` as a neighbour of the object `own`. False if either is flattened.
bool place_neighbour(const Scene *scene, uint32_t own, uint32_t other, Neighbour *neighbour);

// Of two neighbours that have the same mesh, with this box.
bool same_place(Box box, const Neighbour *a, const Neighbour *b);

// The one among `known`, an stb_ds array, that has the same mesh and place, or NULL.
Neighbour *find_neighbour(const Scene *scene, const Box *boxes, Neighbour *known,
                          const Neighbour *neighbour);

// `boxes` has one per mesh. Only those meshes get neighbours that are `wanted`. Returns one entry
// per mesh, from malloc.
MeshUse *find_mesh_uses(const Scene *scene, const Box *boxes, const bool *wanted);
