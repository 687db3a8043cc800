// The steps of an import, one file each.
#pragma once

#include <assimp/scene.h>

#include "app/scene/read/reading.h"

// prepare.c. It may point `file` at a mended copy, which lasts until the process ends.
bool import_prepare(Reading *reading, Bytes *file);

// load.c. NULL if the file is refused. It lasts until the process ends.
const struct aiScene *import_load(Reading *reading, Bytes file);

// materials.c
Material import_material(Reading *reading, const struct aiScene *source, uint32_t index);

// meshes.c. Without indices if it has only points and lines. Joint 0 stands for the mesh's node,
// and joint 1 is its first bone.
Mesh import_mesh(Reading *reading, const struct aiScene *scene, uint32_t index);

// nodes.c. Makes the objects of the scene, whose meshes and materials are numbered as assimp's.
bool import_nodes(Reading *reading, const struct aiScene *source);

// transfer.c. What a reading has found, from one process to another.
void transfer_send(Reading *reading, FILE *stream);
bool transfer_receive(Reading *reading, Bytes bytes);
