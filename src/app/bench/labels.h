// The words that the table, the CSV, the charts and the verdict share.
#pragma once

#include "app/bench/bench.h"

typedef struct {
    char text[96];
} Label;

// Such as "frustum+occlusion", or "none".
Label cull_label(uint32_t cull);

// Such as "1 px", or "none".
Label lod_label(float lod_error);

// With three significant digits, and no exponent.
Label figure(double value);

// Such as "blending, overdraw".
Label burdens_label(uint32_t burdens);

// Such as "multidraw with no LOD".
Label row_label(const Row *row);

// Its name and its material's as a printable line, cut to `most` characters. The caller frees it.
char *mesh_label(const MeshCost *cost, uint32_t most);

// Any bytes as one line of UTF-8 that a terminal and an XML parser both take as text. The caller
// frees it.
char *printable(const char *text);
