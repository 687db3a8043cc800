#include "lib/settings.h"

const char *const CULL_NAMES[] = {"frustum", "distance", "occlusion", "cluster", NULL};
const char *const TEXTURE_NAMES[] = {"best", "bindless", "array", NULL};
const char *const COMPACTION_NAMES[] = {"atomic", "scan", NULL};
const char *const SHOW_NAMES[] = {"shaded", "normals",   "ids", "clusters", "rasteriser",
                                  "frozen", "bounds",    "lod", "batch",    "overdraw",
                                  "hi-z",   "wireframe", NULL};

// The GPU culls and writes the commands; one call draws them.
const Method MULTIDRAW = {.name = "multidraw", .cull = CULL_ALL, .can_scan = true};

// The same commands, drawn by task and mesh shaders.
const Method MESH_SHADER = {
    .name = "mesh-shader", .cull = CULL_ALL, .rasteriser = RASTERISER_MESH_SHADERS};

// Compute draws the small triangles, the hardware the rest; then compute shades each pixel once.
const Method COMPUTE_RASTER = {
    .name = "compute-raster", .cull = CULL_ALL, .rasteriser = RASTERISER_COMPUTE};

Settings settings_in_use(const Settings *settings)
{
    Settings used = *settings;
    used.cull &= used.method->cull;
    if (!used.method->can_scan)
        used.compaction = COMPACTION_ATOMIC;
    if (used.compaction == COMPACTION_SCAN) // the cluster passes append with atomics
        used.cull &= ~(uint32_t)CULL_CLUSTER;
    used.shadows &= used.show == SHOW_SHADED; // the other views are data
    used.aa &= used.show == SHOW_SHADED;
    used.ao &= used.show == SHOW_SHADED;
    return used;
}

Settings settings_default(void)
{
    return (Settings){.method = &MULTIDRAW, .cull = CULL_ALL, .lod_error = 1, .shadows = true};
}

Viewpoint viewpoint_after(Viewpoint first, uint32_t frames, float turn)
{
    if (frames > 0 && turn != 0)
        first.camera = camera_turned(first.camera, (float)fmod((double)turn * frames, 2 * GLM_PI));
    first.seconds += frames / 60.0;
    return first;
}
