// What occlusion culling shares between C and GLSL.
#pragma once

#define PYRAMID_TILE 16         // a work group's side, in texels of the first level that it writes
#define PYRAMID_LEVELS_A_PASS 5 // 16, 8, 4, 2, 1

// The view whose depth the pyramid holds.
RECORD(GpuPyramidView)
{
    mat4s to_clip;
    vec3s eye;
    uint32_t shift; // a texel of its first level stands for 2^shift pixels each way
};
