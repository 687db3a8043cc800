// How strictly and how closely measure.c judges a patch.
#pragma once

#include "lib/layout/lod/setting.h"

enum {
    BLOCK = 12, // pixels along a side
    CELL = 4,   // samples along a side of the squares that blocks are made of
    MAX_CELLS = 144,
    MAX_SAMPLES = MAX_CELLS * CELL * CELL,
    VIEWS = 12,
    MOST_VIEWS = 24,
};

// The error is at least this share of the deviation: less where the pictures are sharp enough to
// show it.
#define SEEN_DEVIATION 0.55f
#define UNSEEN_DEVIATION 0.75f

#define COVERAGE_TOLERANCE 0.08f // in a crowd, whatever the colours

typedef struct {
    float block;              // how much the mean colour of a block may change
    float crowd;              // the same for one that far copies fill, against the worst background
    float allowance;          // the share of a crowd's tolerances that the mean change may take
    float least_share;        // of the deviation, in the error
    bool has_large_triangles; // some may cover many pixels, which those of a group never do
    uint32_t view_count;
    uint32_t cells;      // of a view
    uint32_t dense_grid; // a view with this many triangles gets a closer look
} Standard;

// The patch is a whole mesh, or else a hierarchy's group.
Standard standard_for(const LodSetting *setting, uint32_t triangles, bool whole_mesh);
