// The light of a scene, for C and GLSL. Illuminance is stored divided by pi, which makes it the
// radiance of a white matt surface that faces the light.
#pragma once

#define ALBEDO_TABLE_SIZE 32

// The environment has a layer for each of these degrees of roughness, evenly from 0 to 1. Each uses
// a square half as wide as the last one's, down to the least size.
#define ENVIRONMENT_LAYERS 8
#define ENVIRONMENT_LEAST_SIZE 32

#define LINKS_PER_LIGHT 27 // the most cells of the grid that a light is listed in
#define NO_OBJECT 0xffffffffu

// The built-in sky.
RECORD(GpuSky)
{
    vec3s sun;         // towards it
    float cloud_cover; // the share of the sky's light that comes from clouds
    vec4s zenith;
    vec4s horizon;
    vec4s nadir;
    vec4s glow;         // what the sun adds to the horizon below it
    vec4s cloud_light;  // the mean radiance of the clouds
    vec4s cloud_tint;   // of those that are drawn
    vec4s ground_light; // what is taken to come from below the horizon
};

RECORD(GpuLighting)
{
    GpuSky sky;
    vec3s sunlight;
    float haze_density; // per unit of distance
    uint32_t environment_size;
    uint32_t light_count;
    uint32_t bucket_count; // of the light grid: a power of two
    float faintest;        // where a light with no range ends
    vec3s padding;
    float light_step; // a power of two, far below what shows
};

RECORD(GpuLight)
{
    vec3s position;
    float range; // 0 for none; negative for a directional light
    vec3s direction;
    float cone_scale; // the cone's factor is the square of cone_scale * cosine + cone_offset
    vec3s intensity;
    float cone_offset;
    uint32_t object; // that it follows, or NO_OBJECT
    uint32_t padding[3];
};

// A light that this frame sees, relative to the eye.
RECORD(GpuPlacedLight)
{
    vec3s position;
    float inverse_range_squared; // negative for a directional light
    vec3s direction;
    float cone_scale;
    vec3s intensity;
    float cone_offset;
};
