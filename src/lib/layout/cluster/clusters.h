// Splits triangles into small, compact runs that can be culled one by one.
#pragma once

#include "lib/scene/mesh.h"

enum { MAX_CLUSTER_TRIANGLES = 64 };

typedef struct {
    uint32_t first_triangle, triangle_count;
    Box box;
    vec3s cone_axis;   // unit; the front of every triangle with an area faces within an angle of it
    float cone_cutoff; // the sine of that angle, rounded up; above 1 if it is 90 degrees or more
} Cluster;

// Reorders the triangles of `indices`, each keeping its three indices in their order, so that each
// cluster is one run. Neighbouring clusters are near each other in the result, an stb_ds array.
Cluster *clusters_build(uint32_t *indices, uint32_t index_count, const Vertex *vertices);

// The box and the cone of one cluster's triangles. Its first triangle is 0.
Cluster cluster_measure(const Vertex *vertices, const uint32_t *indices, uint32_t triangle_count);
