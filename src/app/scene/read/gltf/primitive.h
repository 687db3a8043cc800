// A triangle primitive with its accessors found and checked, so that any core can decode it.
#pragma once

#include "app/scene/read/gltf/accessor.h"
#include "base/error.h"
#include "lib/scene/mesh.h"

typedef struct {
    const uint8_t *data;
    size_t size;
    size_t stride; // 0 if tightly packed
} View;

typedef enum { TRIANGLE_LIST = 4, TRIANGLE_STRIP = 5, TRIANGLE_FAN = 6 } Topology;

enum { JOINT_SETS = 4 };

typedef enum {
    ATTRIBUTE_POSITION,
    ATTRIBUTE_NORMAL,
    ATTRIBUTE_UV, // two sets
    ATTRIBUTE_COLOR = ATTRIBUTE_UV + 2,
    ATTRIBUTE_JOINTS,
    ATTRIBUTE_WEIGHTS = ATTRIBUTE_JOINTS + JOINT_SETS,
    ATTRIBUTES = ATTRIBUTE_WEIGHTS + JOINT_SETS
} Attribute;

typedef struct {
    Accessor position, normal;
} Target;

typedef struct {
    Topology topology;
    Accessor indices, attributes[ATTRIBUTES];
    Target *targets;                // an stb_ds array
    View draco;                     // no data if it is not compressed
    uint32_t draco_ids[ATTRIBUTES]; // NONE for an attribute that is not in the stream
    uint32_t mesh, index;           // in the file, for messages
} Primitive;

uint32_t primitive_triangle_count(const Primitive *primitive);

// The mesh gets only the vertices that its triangles use. Even after a failure it must be freed.
bool primitive_decode(const Primitive *primitive, Mesh *mesh, Error *error);
