// Meshes for the tests of LODs, clusters and hierarchies, and what to ask of their triangles.
#pragma once

#include "base/random.h"
#include "lib/layout/cluster/clusters.h"

typedef enum {
    BALL_SMOOTH,   // one vertex per position
    BALL_CHARTS,   // six UV charts: on side s, u runs from 2s to 2s + 1
    BALL_FLAT,     // three vertices per triangle, with the face's normal
    BALL_HAIRLINE, // as BALL_CHARTS, with the sides a rounding error apart
} BallKind;

// 12 * cells^2 triangles, closed. The cube is from -1 to 1, and has BALL_CHARTS' UVs.
Mesh make_cube(uint32_t cells);
Mesh make_bumpy_ball(uint32_t cells, BallKind kind); // of radius 1 or so

// 2 * cells^2 triangles from -1 to 1 in x and z, facing up, with hills of the given height.
Mesh make_tile(uint32_t cells, float height);

// Loose quads, turned at random, within the cube from -1 to 1.
Mesh make_cards(uint32_t count, float size);

// `count` triangles between random points of a few: neither manifold nor free of degenerates.
Mesh make_tangle(uint32_t count, uint32_t points, uint64_t seed);

// Whether each edge, by position, is walked as often one way as the other.
bool is_closed(const Vertex *vertices, const uint32_t *indices, uint32_t index_count);

// The same for the same triangles in any order, but not if one is turned or its indices rotated.
uint64_t triangles_digest(const uint32_t *indices, uint32_t index_count);

// Fails the test unless the box and the cone hold for the cluster's triangles.
void assert_cluster_holds(const Cluster *cluster, const Vertex *vertices, const uint32_t *indices);

// Within `reach` of the origin on each axis.
vec3s random_point(Random *random, float reach);
