// Finds the nearest point on a set of triangles, through a tree of boxes.
#pragma once

#include "lib/layout/lod/patch.h"

#define NO_TRIANGLE UINT32_MAX

// What finds a point's place on a triangle's plane.
typedef struct {
    vec3s origin, normal;
    vec3s slopes[2]; // of the second and third corners' weights; zero without an area
} Plane;

Plane plane_of(const Triangle *triangle);

static inline float plane_height(const Plane *plane, vec3s point)
{
    return glms_vec3_dot(glms_vec3_sub(point, plane->origin), plane->normal);
}

// The corners' weights at the point's projection, negative outside the triangle.
static inline vec3s plane_weights(const Plane *plane, vec3s point)
{
    const vec3s offset = glms_vec3_sub(point, plane->origin);
    const float b = glms_vec3_dot(offset, plane->slopes[0]);
    const float c = glms_vec3_dot(offset, plane->slopes[1]);
    return v3(1 - b - c, b, c);
}

typedef struct {
    Triangle triangle;
    Plane plane;
    float thickness;
    uint32_t label;
} TreeTriangle;

typedef struct TreeNode TreeNode;

typedef struct {
    TreeTriangle *triangles; // in the patch's order
    TreeNode *nodes;
    uint32_t count;
} TriangleTree;

// Only `point` must be set.
typedef struct {
    vec3s point;
    vec3s facing;   // a triangle that faces away from this counts as farther...
    float penalty;  // ...by this much, which tells the two sides of a thin wall apart
    uint32_t label; // if not 0, only triangles with this label count
    uint32_t guess; // a triangle that may be near, which shortens the search
    float enough;   // any triangle this near will do
} NearestQuery;

typedef struct {
    uint32_t triangle; // NO_TRIANGLE if none has the label
    vec3s weights;     // of its corners
    float distance;
} Hit;

// `labels` has one per triangle, or is NULL. The patch must not be empty.
TriangleTree triangle_tree_build(const Patch *patch, const uint32_t *labels);
void triangle_tree_free(TriangleTree *tree);

Hit nearest_point(const TriangleTree *tree, const NearestQuery *query);

float distance_to_triangle(const Triangle *triangle, vec3s point);
