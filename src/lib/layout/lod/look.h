// The attributes at a place on a surface, and how much a change in them shows.
#pragma once

#include "lib/layout/lod/patch.h"

typedef struct {
    float area;
    float width;   // of a strip with its area and perimeter
    float density; // UV units per unit of length
    vec4s uv_low, uv_high;
} Chart;

typedef struct {
    vec4s uvs, color;
    vec3s normal; // not normalised
} Look;

typedef struct {
    float slide;    // how far the texture has moved, as a length
    float contrast; // from 0 for the same colour to 1 for a plainly wrong one
} PaintGap;

static inline vec4s vertex_uvs(const Vertex *vertex)
{
    return (vec4s){{vertex->uv[0].x, vertex->uv[0].y, vertex->uv[1].x, vertex->uv[1].y}};
}

static inline Look look_of(const Vertex *vertex)
{
    const uint16_t *color = vertex->color;
    return (Look){vertex_uvs(vertex), {{color[0], color[1], color[2], color[3]}}, vertex->normal};
}

static inline Look look_between(const Vertex *vertices, const uint32_t corners[3], vec3s weights)
{
    Look look = {0};
    for (int i = 0; i < 3; i++) {
        const Look corner = look_of(&vertices[corners[i]]);
        look.uvs = glms_vec4_add(look.uvs, glms_vec4_scale(corner.uvs, weights.raw[i]));
        look.color = glms_vec4_add(look.color, glms_vec4_scale(corner.color, weights.raw[i]));
        look.normal = v3_along(look.normal, corner.normal, weights.raw[i]);
    }
    return look;
}

static inline Look look_at(const Patch *patch, uint32_t triangle, vec3s weights)
{
    return look_between(patch->vertices, patch_corners(patch, triangle), weights);
}

static inline PaintGap paint_gap(Look a, Look b, const Chart *chart)
{
    const float uv_noise = 1e-4f, color_noise = COLOR_ONE / 255.f, full_contrast = COLOR_ONE / 4.f;
    const float uv_gap = glms_vec4_distance(a.uvs, b.uvs);
    const float color_gap = glms_vec4_norm_inf(glms_vec4_sub(a.color, b.color));
    return (PaintGap){uv_gap > uv_noise ? uv_gap / chart->density : 0,
                      color_gap > color_noise ? glm_min(color_gap / full_contrast, 1) : 0};
}
