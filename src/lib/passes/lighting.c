#include "lib/passes/lighting.h"

#include <string.h>

Lighting lighting_create(Gpu *gpu)
{
    return (Lighting){.uniforms = uniforms_create(gpu, "LightingBlock"),
                      .albedo = texture_create(gpu, "albedo table"),
                      .environment = texture_create(gpu, "environment"),
                      .placed_lights = buffer_create(gpu, "PlacedLights", "lights in view", 0),
                      .grid = buffer_create(gpu, "LightGrid", "light grid", 0)};
}

uint32_t lighting_options(const Lighting *lighting)
{
    return (lighting->panorama ? WITH_PANORAMA : 0) |
           (lighting->values.light_count > 0 ? WITH_LIGHTS : 0);
}

static void reserve_table(Gpu *gpu, Texture *table, uint32_t size, uint32_t layers)
{
    texture_reserve(gpu, table,
                    (TextureDesc){.format = GL_RGBA16F,
                                  .width = size,
                                  .height = size,
                                  .layers = layers,
                                  .filter = GL_LINEAR});
}

static void integrate_albedo(Gpu *gpu, Texture *albedo)
{
    run_pass(gpu, &(Pass){.shaders = {"lighting/integrate_albedo.comp"},
                          .images = {{IMAGE_LIGHT_TABLE, .texture = albedo}},
                          .groups = per_texel(albedo)});
}

static void filter_environment(Gpu *gpu, const Lighting *lighting)
{
    DispatchCommand groups = per_texel(lighting->environment);
    groups.z = ENVIRONMENT_LAYERS;
    run_pass(gpu, &(Pass){.shaders = {"lighting/filter_environment.comp"},
                          .variant = {.options = lighting->panorama ? WITH_PANORAMA : 0},
                          .reads = {lighting->uniforms},
                          .samples = {{TEXTURE_PANORAMA, .texture = lighting->panorama}},
                          .images = {{IMAGE_LIGHT_TABLE, .texture = lighting->environment}},
                          .groups = groups});
}

void set_lighting(Gpu *gpu, GpuLighting values, Texture *panorama, Lighting *lighting)
{
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): any change of bits may count
    if (!panorama && memcmp(&values.sky, &lighting->values.sky, sizeof values.sky) != 0)
        lighting->filtered_upload = 0;
    lighting->values = values;
    lighting->panorama = panorama;
    uniforms_write(gpu, lighting->uniforms, &values, sizeof values);
}

void update_environment(Gpu *gpu, const GpuLights *lights, Lighting *lighting)
{
    if (lighting->filtered_upload == lights->panorama_uploads)
        return;
    gpu_time_as(gpu, PASS_SHADE);
    reserve_table(gpu, lighting->albedo, ALBEDO_TABLE_SIZE, 0);
    reserve_table(gpu, lighting->environment, lighting->values.environment_size,
                  ENVIRONMENT_LAYERS);
    integrate_albedo(gpu, lighting->albedo);
    filter_environment(gpu, lighting);
    if (!gl_has_fault(gpu->gl))
        lighting->filtered_upload = lights->panorama_uploads;
}

void bin_lights(Gpu *gpu, const GpuScene *scene, const GpuLights *lights, const View *view,
                const Lighting *lighting)
{
    const uint32_t count = lighting->values.light_count;
    if (count == 0)
        return;
    gpu_time_as(gpu, PASS_CULL);
    // The grid's words: the levels in use, the head of each bucket's list, and then the links.
    const size_t heads = (1 + (size_t)lighting->values.bucket_count) * sizeof(uint32_t);
    buffer_reserve(gpu, lighting->placed_lights, count * sizeof(GpuPlacedLight));
    buffer_reserve(gpu, lighting->grid, heads + count * sizeof(uint32_t[LINKS_PER_LIGHT]));
    run_pass(gpu, &(Pass){.shaders = {"lighting/clear_grid.comp"},
                          .reads = {lighting->uniforms},
                          .writes = {lighting->grid},
                          .groups = per_item(lighting->values.bucket_count)});
    run_pass(gpu, &(Pass){.shaders = {"lighting/bin_lights.comp"},
                          .reads = {SCENE_BLOCKS(scene, view), lighting->uniforms, lights->lights},
                          .writes = {lighting->placed_lights, lighting->grid},
                          .groups = per_item(count)});
}
