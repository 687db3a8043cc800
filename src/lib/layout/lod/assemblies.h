// Finds assemblies: meshes that stand together in the same way in each of many copies, as the parts
// of a car do.
#pragma once

#include "lib/layout/lod/neighbours.h"

typedef struct {
    uint32_t mesh, material;
    Transform to_assembly, from_assembly; // between its own space and the assembly's
} Part;

typedef struct {
    Part *parts; // an stb_ds array of two or more
} Assembly;

// `boxes` and `uses` have one per mesh. Returns an stb_ds array. No mesh is a part of two.
Assembly *find_assemblies(const Scene *scene, const Box *boxes, const MeshUse *uses);
void assemblies_free(Assembly *assemblies);
