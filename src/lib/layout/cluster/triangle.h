// One triangle of an indexed mesh, by value.
#pragma once

#include "lib/scene/mesh.h"

typedef struct {
    vec3s corners[3];
} Triangle;

// `indices` points at the triangle's three.
static inline Triangle triangle_of(const Vertex *vertices, const uint32_t *indices)
{
    return (Triangle){{vertices[indices[0]].position, vertices[indices[1]].position,
                       vertices[indices[2]].position}};
}

static inline vec3s triangle_point(Triangle triangle, vec3s weights)
{
    const vec3s first = glms_vec3_scale(triangle.corners[0], weights.x);
    return v3_along(v3_along(first, triangle.corners[1], weights.y), triangle.corners[2],
                    weights.z);
}

static inline vec3s triangle_center(Triangle triangle)
{
    return triangle_point(triangle, glms_vec3_broadcast(1.0f / 3));
}

static inline Box triangle_box(Triangle triangle)
{
    const Box first = {triangle.corners[0], triangle.corners[0]};
    return box_with(box_with(first, triangle.corners[1]), triangle.corners[2]);
}

static inline float triangle_edge(Triangle triangle, uint32_t from)
{
    return glms_vec3_distance(triangle.corners[from], triangle.corners[(from + 1) % 3]);
}

static inline float triangle_area(Triangle triangle)
{
    const vec3s ab = glms_vec3_sub(triangle.corners[1], triangle.corners[0]);
    const vec3s ac = glms_vec3_sub(triangle.corners[2], triangle.corners[0]);
    return 0.5f * glms_vec3_norm(glms_vec3_cross(ab, ac));
}

// The radius of the inscribed circle: small for a sliver, however long.
static inline float triangle_thickness(Triangle triangle)
{
    const float perimeter =
        triangle_edge(triangle, 0) + triangle_edge(triangle, 1) + triangle_edge(triangle, 2);
    return perimeter > 0 ? 2 * triangle_area(triangle) / perimeter : 0;
}

// Unit, or zero without an area. In double precision, which slivers and tiny meshes need.
static inline vec3s triangle_normal(Triangle triangle)
{
    double u[3], v[3];
    for (int axis = 0; axis < 3; axis++) {
        u[axis] = (double)triangle.corners[1].raw[axis] - (double)triangle.corners[0].raw[axis];
        v[axis] = (double)triangle.corners[2].raw[axis] - (double)triangle.corners[0].raw[axis];
    }
    const double x = u[1] * v[2] - u[2] * v[1];
    const double y = u[2] * v[0] - u[0] * v[2];
    const double z = u[0] * v[1] - u[1] * v[0];
    const double length = sqrt(x * x + y * y + z * z);
    const double scale = length > 0 ? 1 / length : 0;
    return v3((float)(x * scale), (float)(y * scale), (float)(z * scale));
}

static inline float segment_distance(vec3s start, vec3s end, vec3s point)
{
    const vec3s edge = glms_vec3_sub(end, start), offset = glms_vec3_sub(point, start);
    const float along = glms_vec3_dot(edge, offset), length_squared = glms_vec3_norm2(edge);
    const float share = along <= 0 ? 0 : along >= length_squared ? 1 : along / length_squared;
    return glms_vec3_norm(v3_along(offset, edge, -share));
}

static inline float triangle_distance(Triangle triangle, vec3s point)
{
    const vec3s *corners = triangle.corners;
    const vec3s normal = glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]),
                                         glms_vec3_sub(corners[2], corners[0]));
    float nearest = INFINITY;
    for (int i = 0; i < 3; i++) {
        const vec3s start = corners[i], end = corners[(i + 1) % 3];
        const vec3s inward = glms_vec3_cross(normal, glms_vec3_sub(end, start));
        if (glms_vec3_dot(inward, glms_vec3_sub(point, start)) <= 0)
            nearest = glm_min(nearest, segment_distance(start, end, point));
    }
    if (nearest < INFINITY)
        return nearest;
    return fabsf(glms_vec3_dot(normal, glms_vec3_sub(point, corners[0]))) / glms_vec3_norm(normal);
}
