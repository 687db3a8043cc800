// The light of a scene, for C and GLSL.
#pragma once

RECORD(GpuLighting)
{
    vec3s sun;          // towards it
    float haze_density; // per unit of distance
    vec3s sunlight;
    float padding;
};
