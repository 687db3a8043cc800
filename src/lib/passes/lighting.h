// What shading looks up: how much a surface reflects, the light of the environment at each
// roughness, and the lights that reach a point.
#pragma once

#include "lib/passes/view.h"
#include "lib/world/lights.h"

typedef struct {
    Buffer *uniforms;
    GpuLighting values; // that it holds
    Texture *albedo, *environment;
    uint32_t filtered_upload; // of the panorama; 0 while the environment is out of date
    Buffer *placed_lights, *grid;
    Texture *panorama; // NULL under the built-in sky
} Lighting;

// For a pass that includes shading/light.glsl or shading/clouds.glsl.
#define LIGHTING_BLOCKS(lighting) (lighting)->uniforms, (lighting)->placed_lights, (lighting)->grid
#define LIGHTING_TEXTURES(lighting)                                                                \
    {TEXTURE_ALBEDO, .texture = (lighting)->albedo},                                               \
        {TEXTURE_ENVIRONMENT, .texture = (lighting)->environment},                                 \
    {                                                                                              \
        TEXTURE_PANORAMA, .texture = (lighting)->panorama                                          \
    }
uint32_t lighting_options(const Lighting *lighting); // of ShaderOption

Lighting lighting_create(Gpu *gpu);

// At the start of a frame. `panorama` is NULL under the built-in sky.
void set_lighting(Gpu *gpu, GpuLighting values, Texture *panorama, Lighting *lighting);

// Makes the albedo table and the environment, unless the sky is the same as when they were made.
void update_environment(Gpu *gpu, const GpuLights *lights, Lighting *lighting);

// Lists the lights in the view by the cells of space that they reach, if there are any.
void bin_lights(Gpu *gpu, const GpuScene *scene, const GpuLights *lights, const View *view,
                const Lighting *lighting);
