// What the simplifier knows of the triangles that it starts from.
//
// A point is a position, and its wedges are the vertices there. A vertex's paint is its UVs and
// colour. A chart is a connected region over which paint is continuous.
#pragma once

#include "lib/layout/lod/look.h"
#include "lib/layout/lod/nearest.h"

#define NO_VERTEX UINT32_MAX

typedef struct {
    uint32_t point;      // the first vertex at its position
    uint32_t next_wedge; // leads from there through the others, to NO_VERTEX
    uint32_t painted;    // the first wedge with its paint
    uint32_t chart;      // from 1
    // Of points only:
    uint32_t part;  // the first point that is connected to it
    bool pinned;    // it must stay
    bool on_border; // of the mesh, not merely of the patch
} VertexLinks;

typedef struct {
    const Patch *patch;
    VertexLinks *links;     // per vertex
    uint32_t *first_corner; // per point, and one more: its range in `corners`
    uint32_t *corners;      // places in the patch's indices
    uint32_t *across;       // per corner: the triangle past the edge that leaves it, or NO_TRIANGLE
    Chart *charts;          // an stb_ds array
    TriangleTree tree;      // labelled by chart
    bool has_paint, has_seams;
} Surface;

// `pinned` has one entry per vertex, or is NULL. The patch must not be empty.
Surface surface_build(const Patch *patch, const bool *pinned);
void surface_free(Surface *surface);

static inline uint32_t surface_point(const Surface *surface, uint32_t corner)
{
    return surface->links[surface->patch->indices[corner]].point;
}
