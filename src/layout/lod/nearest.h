// Finds the nearest point on a set of triangles, through a tree of boxes.
#pragma once

#include "layout/lod/patch.h"

#define NO_TRIANGLE UINT32_MAX

typedef struct {
    Triangle triangle;
    vec3s normal;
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

// The weights of a point's projection on the triangle's plane, negative outside the triangle.
vec3s plane_weights(const Triangle *triangle, vec3s normal, vec3s point);

float distance_to_triangle(const Triangle *triangle, vec3s point);
