// The sun's shadow maps, for C and GLSL.
#pragma once

#define MAX_CASCADES 4
#define CASCADE_FADE 0.125f // the share of its depth over which a cascade gives way to the next

// Positions are relative to the camera's eye.
RECORD(GpuShadows)
{
    vec4s axes[3];                // of the maps: right, up and towards the sun
    vec4s cascades[MAX_CASCADES]; // from those axes to a map's unit cube: times w, plus xyz
    vec4s ends;                   // the depth along the camera's axis at which each one ends
    uint32_t count;
    float texel; // in the unit cube
    vec2s padding;
};
