// Every material of the scene. The index must be dynamically uniform: one material per command.
#include "shared/material.h"

layout(std430) readonly buffer Materials { GpuMaterial materials[]; };

// A texture coordinate, and its change to the next pixel to the right and above.
struct Footprint {
    vec2 uv, dx, dy;
};

// Each defines  vec4 sample_map(uint material, int slot, Footprint at).
#if defined(BINDLESS) && defined(BOUND_PER_CALL)
#include "shading/maps_bound.glsl"
#elif defined(BINDLESS)
#include "shading/maps_bindless.glsl"
#else
#include "shading/maps_array.glsl"
#endif
