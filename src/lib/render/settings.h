// What a user can choose about a frame. Any of it may change from one frame to the next.
#pragma once

#include <stdint.h>

#include "lib/scene/camera.h"

typedef enum {
    CULL_FRUSTUM = 1,
    CULL_DISTANCE = 2,
    CULL_OCCLUSION = 4,
    CULL_CLUSTER = 8,
    CULL_CORE = CULL_FRUSTUM | CULL_DISTANCE,
    CULL_ALL = 15,
} Cull;

typedef enum { TEXTURES_BEST, TEXTURES_BINDLESS, TEXTURES_ARRAY } TextureMode;
typedef enum { COMPACTION_ATOMIC, COMPACTION_SCAN } Compaction;
typedef enum {
    SHOW_SHADED,
    SHOW_NORMALS,
    SHOW_IDS,
    SHOW_CLUSTERS,
    SHOW_RASTERISER,
    SHOW_FROZEN, // these six are drawn by inspect_draw
    SHOW_BOUNDS,
    SHOW_LOD,
    SHOW_BATCH,
    SHOW_OVERDRAW,
    SHOW_HI_Z,
    SHOW_DEPTH_ONLY
} Show;

// As the command line spells them, in the order of the values (of the bits, for Cull). NULL ends
// each.
extern const char *const CULL_NAMES[];
extern const char *const TEXTURE_NAMES[];
extern const char *const COMPACTION_NAMES[];
extern const char *const SHOW_NAMES[];

const char *show_define(Show show);

typedef struct Method Method;

typedef struct {
    const Method *method;
    uint32_t cull;   // of Cull
    float distance;  // 0 for the scene's own
    float lod_error; // in pixels
    TextureMode textures;
    Compaction compaction;
    Show show;
    bool shadows;
} Settings;

// What is looked at, and when.
typedef struct {
    Camera camera;
    uint32_t width, height;
    bool animated; // or in the rest pose
    double seconds;
} Shot;

Settings settings_default(void);

// The shot `frames` later, at 60 a second, with the camera turning by `turn` radians a frame.
Shot shot_after(Shot first, uint32_t frames, float turn);
