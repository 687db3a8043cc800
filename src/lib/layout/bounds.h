#pragma once

#include "lib/scene/mesh.h"

// A box and a sphere about one centre.
typedef struct {
    vec3s center, extent;
    float radius;
    float stretch; // the most that a skin enlarges the mesh; 1 without one
} Bounds;

enum { MAX_UNSIMPLIFIED = 24 }; // a mesh with no more triangles has no levels of detail

// The exact box of a mesh, and a sphere about the box's centre. No level of detail leaves either.
typedef struct {
    Box box;
    float radius;
} Confines;

Confines confines_of(const Mesh *mesh);

// Widened a little, so that rounding in a transform never puts a vertex outside.
Bounds bounds_of_box(Box box);

// Of the vertices that its triangles use.
Bounds bounds_of_mesh(const Mesh *mesh);
