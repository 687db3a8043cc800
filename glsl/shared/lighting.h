// The light of a scene, for C and GLSL.
#pragma once

RECORD(GpuLighting)
{
    vec3s sun;          // towards it
    float haze_density; // per unit of distance
    vec4s sunlight;     // what a matt surface gets when it faces the sun,
    vec4s sky_light;    // the sky
    vec4s ground_light; // or the ground
};
