// The steps of an import, one file each.
#pragma once

#include <assimp/scene.h>

#include "app/scene/read/reading.h"

// materials.c. Adds it to the scene, and returns its index there.
uint32_t import_material(Reading *reading, const struct aiScene *source, uint32_t index);

// meshes.c. Without indices if it has only points and lines. Joint 0 stands for the mesh's node,
// and joint 1 is its first bone.
Mesh import_mesh(Reading *reading, const struct aiScene *scene, uint32_t index);

// nodes.c. Makes the objects of the scene, whose meshes and materials are numbered as assimp's.
bool import_nodes(Reading *reading, const struct aiScene *source);

// transfer.c. What a reading has found, from one process to another.
void transfer_send(Reading *reading, FILE *stream);
bool transfer_receive(Reading *reading, Bytes bytes);
