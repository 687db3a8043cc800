#pragma once

#include "lib/scene/clip.h"
#include "lib/scene/mesh.h"

// Where each vertex is, morphed and then skinned, when the clip stands at `key`. The object's
// transform is still to be applied. A mesh that does not deform needs no clip. The caller frees the
// result.
vec3s *pose_positions(const Mesh *mesh, const Clip *clip, float key);
