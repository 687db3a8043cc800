#pragma once

#include <stdint.h>

#include "base/maths.h"

// Eight bits of linear colour would merge the dark shades.
#define COLOR_ONE UINT16_MAX
#define COLOR_WHITE                                                                                \
    {                                                                                              \
        COLOR_ONE, COLOR_ONE, COLOR_ONE, COLOR_ONE                                                 \
    }
#define TANGENT_ONE INT16_MAX

typedef struct {
    vec3s position;
    vec3s normal; // unit, or zero for flat shading
    vec2s uv[2];
    uint16_t color[4];  // linear, up to COLOR_ONE; multiplies the base colour, so white for none
    int16_t tangent[4]; // glTF's, times TANGENT_ONE; all zero to derive it from the UVs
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

// A channel of Vertex.color, from a value that should be between 0 and 1.
static inline uint16_t color_channel(float linear)
{
    return linear >= 1 ? COLOR_ONE : linear > 0 ? (uint16_t)lrintf(linear * COLOR_ONE) : 0;
}

void mesh_free(Mesh *mesh);

// Of all its vertices, undeformed.
Box mesh_box(const Mesh *mesh);

static inline bool mesh_deforms(const Mesh *mesh)
{
    return mesh->skin || mesh->target_count > 0;
}
