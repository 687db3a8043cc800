// Packs every mesh into one vertex and one index array.
#pragma once

#include "lib/layout/layout.h"

// Fills `vertices` and `indices`, and each geometry's offsets.
bool pack_geometry(Layout *layout, Error *error);

// How many indices `count` of the shape's become.
uint32_t geometry_index_count(const Geometry *geometry, uint32_t count);

// Writes a shape's triangles as the geometry needs them. One draw call has one front face and one
// cull mode, so mirrored and double-sided objects get their own triangles instead of own state.
void geometry_wind(const Geometry *geometry, uint32_t vertex_count, const uint32_t *source,
                   uint32_t count, uint32_t *destination);
