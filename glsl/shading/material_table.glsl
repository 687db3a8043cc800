// Every material of the scene. The index must be dynamically uniform: one material per command.
#include "shared/material.h"

layout(std430) readonly buffer Materials { GpuMaterial materials[]; };

// A texture coordinate, and its change to the next pixel to the right and above.
struct Footprint {
    vec2 uv, dx, dy;
};

// A call that binds a material's maps takes a sampler for each, and GL guarantees only 16 in all.
#ifdef SHEEN
#define SLOTS_IN_USE SLOT_COUNT
#else
#define SLOTS_IN_USE SLOT_SHEEN_COLOR
#endif

// Each defines  vec4 sample_map(uint material, int slot, Footprint at).
#if defined(BINDLESS) && defined(BOUND_PER_CALL)
#include "shading/maps_bound.glsl"
#elif defined(BINDLESS)
#include "shading/maps_bindless.glsl"
#else
#include "shading/maps_array.glsl"
#endif
