// Packs every mesh into one vertex and one index array.
#pragma once

#include "lib/layout/layout.h"

// Fills `vertices` and `indices`, and each geometry's offsets.
bool pack_geometry(Layout *layout, Error *error);

// Of the levels that are not only cuts through pages.
uint64_t whole_index_count(const Shape *shape);

void pack_vertices(const Vertex *source, uint32_t count, GpuVertex *destination);

// Writes a shape's triangles as the geometry needs them. One draw call has one front face, so
// mirrored objects get their own triangles instead of their own state.
void geometry_wind(const Geometry *geometry, const uint32_t *source, uint32_t count,
                   uint32_t *destination);
