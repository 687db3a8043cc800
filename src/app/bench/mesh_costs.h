// Which meshes cost the most along a path, and why. It is counted in frames of its own, not timed.
#pragma once

#include "app/loaded_scene.h"
#include "app/sequence.h"

typedef enum {
    BURDEN_NO_LOD,
    BURDEN_LAST_LOD,
    BURDEN_LOD_IS_OFF,
    BURDEN_SMALL_TRIANGLES,
    BURDEN_BLENDING,
    BURDEN_CUT_OUTS,
    BURDEN_OVERDRAW,
    BURDEN_DEFORMS,
    BURDEN_KINDS
} Burden;

extern const char *const BURDEN_NAMES[BURDEN_KINDS];

// The counts are means over the frames, in the camera's view.
typedef struct {
    uint32_t mesh;
    uint32_t part;               // from 1, among the meshes that share its name; 0 if none does
    const char *name, *material; // they last as long as the scene; the material with most triangles
    double triangles;            // submitted
    double fragments, pixels;    // rasterised, and those that are seen
    double triangle_share, fragment_share;
    uint32_t burdens; // a bit for each Burden
} MeshCost;

enum { COSTLIEST_MESHES = 10 };

// Looks at `samples` frames spread over the sequence's first `frames`. `costs` gets an stb_ds array
// of the costliest meshes, ordered by the sum of their two shares.
bool mesh_costs_measure(LoadedScene *loaded, Settings settings, const Sequence *sequence,
                        uint32_t frames, uint32_t samples, MeshCost **costs, Error *error);
