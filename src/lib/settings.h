// What a user can choose about a frame. Any of it may change from one frame to the next.
#pragma once

#include <stdint.h>

#include "lib/gpu/variant.h"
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

// As the command line spells them, in the order of the values (of the bits, for Cull). NULL ends
// each.
extern const char *const CULL_NAMES[];
extern const char *const TEXTURE_NAMES[];
extern const char *const COMPACTION_NAMES[];
extern const char *const SHOW_NAMES[];

typedef enum { RASTERISER_FIXED_FUNCTION, RASTERISER_MESH_SHADERS, RASTERISER_COMPUTE } Rasteriser;

// A way to draw the opaque objects.
typedef struct {
    const char *name;
    uint32_t cull; // the kinds of culling that it can do
    Rasteriser rasteriser;
    bool lists_on_cpu; // and writes the frame's statistics there
    bool can_scan;     // it heeds COMPACTION_SCAN
    bool submits_all;  // it keeps to the draw distance only in the vertex shader
    bool webgpu_rules; // a command for every batch, no base instance, textures bound per call
} Method;

// Those that frame_draw takes. The ones to compare them with are in app/methods.
extern const Method MULTIDRAW, MESH_SHADER, COMPUTE_RASTER;

typedef struct {
    const Method *method;
    uint32_t cull;            // of Cull
    float distance;           // 0 for the scene's own
    float lod_error;          // in pixels
    uint32_t geometry_budget; // in MiB; 0 for what suits the GPU
    TextureMode textures;
    Compaction compaction;
    Show show;
    bool shadows;
    bool aa, ao;    // anti-aliasing and ambient occlusion
    float exposure; // in stops
    bool forward;   // shades in the fragment shader of the one draw, with no visibility buffer
} Settings;

// What is looked at, and when.
typedef struct {
    Camera camera;
    uint32_t width, height;
    bool animated; // or in the rest pose
    double seconds;
} Viewpoint;

// Without anti-aliasing and ambient occlusion, so that each frame stands alone.
Settings settings_default(void);

// Without what the method cannot do, and the effects that the view does not show.
Settings settings_in_use(const Settings *settings);

// The viewpoint `frames` later, at 60 a second, with the camera turning by `turn` radians a frame.
Viewpoint viewpoint_after(Viewpoint first, uint32_t frames, float turn);
