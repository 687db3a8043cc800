// The few triangles that stand for a large mesh in a scene (see MeshSource). They are cached too,
// so a second start never reads the mesh.
#pragma once

#include "lib/scene/mesh.h"

// Those at its open borders, those that reach farthest in many directions, and some that show which
// attributes it has. So its box is the mesh's own.
Mesh excerpt_of(const Mesh *whole);

Hash excerpt_key(Hash source_key); // of its entry in the cache

// The excerpt of what `source` reads. It takes the source, and must be freed even after a failure.
// If the whole mesh had to be read, `may_keep` saves reading it again.
bool excerpt_open(Mesh *excerpt, MeshSource source, const char *cache_folder, bool may_keep,
                  Error *error);
