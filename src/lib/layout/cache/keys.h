// What the cache's entries are found by: hashes of all that they were made from.
#pragma once

#include "base/hash.h"
#include "lib/layout/lod/setting.h"

Hash key_of_mesh(const Mesh *mesh);

// `content` is key_of_mesh(), which may have been taken of an excerpt of `mesh`.
Hash key_of_shape(Hash content, const Mesh *mesh, const LodSetting *setting, bool with_clusters);

// Adds all that a survey may read of a scene, but for its meshes.
void key_add_surroundings(Hash *key, const Scene *scene);
