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

typedef enum {
    ATTRIBUTE_POSITION,
    ATTRIBUTE_NORMAL,
    ATTRIBUTE_TANGENT,
    ATTRIBUTE_UV, // two sets
    ATTRIBUTE_COLOR = ATTRIBUTE_UV + 2,
    ATTRIBUTE_SKIN, // from here on JOINTS_n and WEIGHTS_n, in turn
} Attribute;

typedef struct {
    Accessor position, normal, tangent;
} Target;

// The arrays are stb_ds arrays.
typedef struct {
    Topology topology;
    Accessor indices;
    Accessor *attributes; // by Attribute
    uint32_t *draco_ids;  // for each attribute; NONE for one that is not in the stream
    Target *targets;
    View draco;           // no data if it is not compressed
    uint32_t mesh, index; // in the file, for messages
} Primitive;

void primitive_free(Primitive *primitive);
uint32_t primitive_influence_count(const Primitive *primitive);
uint32_t primitive_triangle_count(const Primitive *primitive);

// The mesh gets only the vertices that its triangles use. Even after a failure it must be freed.
// The primitive cannot be decoded again.
bool primitive_decode(Primitive *primitive, Mesh *mesh, Error *error);
