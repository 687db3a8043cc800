// How a mesh is drawn: with what material, in what poses, and next to what. A level of detail is
// judged in this setting. A zeroed one means a rigid grey mesh that stands alone.
#pragma once

#include "lib/layout/lod/box_tree.h"
#include "lib/layout/lod/paint.h"
#include "lib/scene/pose.h"

enum { COMMON_COPIES = 8 };

// Triangles of other objects, in the mesh's own space. The arrays are stb_ds arrays.
typedef struct {
    vec3s *corners; // three per triangle
    vec4s *colors;  // per triangle: linear, with alpha
} Layers;

typedef struct {
    const Paint *paint;
    // For a stand-in, or else NULL: each vertex's paint, as an stb_ds array. It is in no key of the
    // cache, which holds only the parts' shares of a stand-in.
    const Paint **paints;
    bool uses_uvs;       // some material that it is drawn with has a map
    bool is_common;      // it has COMMON_COPIES or more, so one picture may show it from every side
    Pose *poses;         // an stb_ds array, with the rest pose first; NULL for a rigid mesh
    Layers layers;       // those that lie close to its surface
    bool *joined;        // per vertex, or NULL: it is on a border that another object continues
    float joined_radius; // of the mesh together with those objects
    // If the mesh is a part of a larger model: its share of the area that the model covers in a
    // picture. A small part may change more than a whole model may.
    float share_of_model;
} LodSetting;
