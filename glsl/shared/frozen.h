// The frozen camera, as the observer of `--show frozen` sees it. For C and GLSL.
#pragma once

// Places are relative to the observer's eye, and corners go anticlockwise from the bottom left.
RECORD(GpuFrozenView)
{
    vec4s planes[6];
    vec4s near_corners[4];
    vec4s far_corners[4];
    vec3s eye;
    float draw_distance;
    float reach;   // how far ahead of the frozen camera the scene goes
    float opacity; // of its frustum's lines
    vec2s padding;
};
