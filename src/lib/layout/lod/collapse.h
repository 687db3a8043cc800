// The edge collapse: two points become one, and the triangles between them go.
#pragma once

#include "lib/layout/lod/edit_mesh.h"

enum { MAX_RING = 96 }; // the most triangles that the two points may have together

typedef struct {
    uint32_t from, to; // `to` remains
    vec3s place;       // where it then is in the rest pose, in unit space
    bool moves;        // that is not where it is now
    float cost; // how far the surface would stray, in unit space; infinite if it is forbidden
} Collapse;

// A quick estimate from the quadrics alone. The remaining point moves only where the cost is over
// `move_above` times the edge's length, since a point that moves needs new vertices.
Collapse collapse_estimate(const EditMesh *mesh, uint32_t a, uint32_t b, float move_above);

// The corners of both points' triangles.
typedef struct {
    uint32_t corners[MAX_RING];
    uint32_t count, kept; // the first `kept` are of triangles that survive
    vec3s position;       // of the remaining point, in the mesh's space
} Ring;

// Looks at the triangles too: settles the position, and raises the cost if the estimate was low.
void collapse_examine(const EditMesh *mesh, Collapse *collapse, Ring *ring);

void collapse_apply(EditMesh *mesh, const Collapse *collapse, const Ring *ring);
