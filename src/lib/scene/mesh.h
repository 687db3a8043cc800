#pragma once

#include <stdint.h>

#include "base/maths.h"

typedef struct {
    vec3s position;
    vec3s normal; // unit, or zero for flat shading
    vec2s uv[2];
    uint8_t color[4]; // linear; multiplies the base colour, so white for none
} Vertex;

typedef struct {
    uint16_t joints[4]; // of the object's clip
    float weights[4];   // sum to 1
} Influence;

typedef struct {
    vec3s position, normal;
} MorphDelta;

// The arrays are stb_ds arrays.
typedef struct {
    Vertex *vertices;
    uint32_t *indices;  // triangles
    Influence *skin;    // per vertex, or NULL
    MorphDelta *deltas; // [target][vertex], or NULL
    uint32_t target_count;
} Mesh;

void mesh_free(Mesh *mesh);

// Of all its vertices, undeformed.
Box mesh_box(const Mesh *mesh);

static inline bool mesh_deforms(const Mesh *mesh)
{
    return mesh->skin || mesh->target_count > 0;
}
