#include "lib/render/settings.h"

#include "app/methods/methods.h"

const char *const CULL_NAMES[] = {"frustum", "distance", "occlusion", "cluster", NULL};
const char *const TEXTURE_NAMES[] = {"best", "bindless", "array", NULL};
const char *const COMPACTION_NAMES[] = {"atomic", "scan", NULL};
const char *const SHOW_NAMES[] = {"shaded", "normals", "ids",   "clusters", "rasteriser", "frozen",
                                  "bounds", "lod",     "batch", "overdraw", "hi-z",       NULL};

const char *show_define(Show show)
{
    static const char *const DEFINES[] = {[SHOW_SHADED] = "SHOW_SHADED",
                                          [SHOW_NORMALS] = "SHOW_NORMALS",
                                          [SHOW_IDS] = "SHOW_IDS",
                                          [SHOW_CLUSTERS] = "SHOW_CLUSTERS",
                                          [SHOW_RASTERISER] = "SHOW_RASTERISER",
                                          [SHOW_FROZEN] = "SHOW_FROZEN INSPECTING",
                                          [SHOW_BOUNDS] = "SHOW_BOUNDS INSPECTING",
                                          [SHOW_LOD] = "SHOW_LOD INSPECTING",
                                          [SHOW_BATCH] = "SHOW_BATCH INSPECTING",
                                          [SHOW_OVERDRAW] = "SHOW_OVERDRAW INSPECTING",
                                          [SHOW_HI_Z] = "SHOW_HI_Z INSPECTING",
                                          [SHOW_DEPTH_ONLY] = "SHOW_DEPTH_ONLY"};
    return DEFINES[show];
}

Settings settings_default(void)
{
    return (Settings){.method = &MULTIDRAW, .cull = CULL_ALL, .lod_error = 1, .shadows = true};
}

Shot shot_after(Shot first, uint32_t frames, float turn)
{
    if (frames > 0 && turn != 0)
        first.camera = camera_turned(first.camera, (float)fmod((double)turn * frames, 2 * GLM_PI));
    first.seconds += frames / 60.0;
    return first;
}
