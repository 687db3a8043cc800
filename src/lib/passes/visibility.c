#include "lib/passes/visibility.h"

#include "lib/passes/clusters.h"

enum { CLEARED_AN_INVOCATION = 4 };

Visibility visibility_create(Gpu *gpu)
{
    return (Visibility){texture_create(gpu, "identities"),
                        buffer_create(gpu, "Visibility", "visibility buffer's pixels", 0),
                        texture_create(gpu, "merged depth"),
                        buffer_create(gpu, "TileMarks", "tiles that the hardware drew in", 0)};
}

// A shader clears this much many times faster than glClearNamedBufferData does on NVIDIA.
static void clear_pixels(Gpu *gpu, const View *view, uint32_t words_a_pixel, Buffer *pixels)
{
    const uint32_t count = (uint32_t)view->gpu.size.x * (uint32_t)view->gpu.size.y;
    const uint32_t vectors = divide_rounding_up(count, 4 / words_a_pixel);
    buffer_reserve(gpu, pixels, (size_t)vectors * 4 * sizeof(uint32_t));
    gpu_time_as(gpu, PASS_CLEAR);
    run_pass(gpu, &(Pass){.shaders = {"raster/clear.comp"},
                          .writes = {pixels},
                          .parameters = {vectors},
                          .groups = per_item(divide_rounding_up(vectors, CLEARED_AN_INVOCATION))});
}

void clear_visibility(Gpu *gpu, const View *view, const Visibility *visibility)
{
    const uint32_t width = (uint32_t)view->gpu.size.x, height = (uint32_t)view->gpu.size.y;
    texture_reserve(gpu, visibility->depth, (TextureDesc){GL_R32F, width, .height = height});
    clear_pixels(gpu, view, 2, visibility->pixels);
}

void clear_occluders(Gpu *gpu, const View *view, const Visibility *visibility)
{
    clear_pixels(gpu, view, 1, visibility->pixels);
}

static uint32_t tiles_of(const Texture *depth)
{
    return divide_rounding_up(depth->desc.width, CLEARED_TILE) *
           divide_rounding_up(depth->desc.height, CLEARED_TILE);
}

void clear_hardware_depth(Gpu *gpu, const Visibility *visibility, Texture *depth)
{
    const Pass pass = {.shaders = {"raster/clear_tiles.vert", "raster/clear_tiles.frag"},
                       .reads = {visibility->tile_marks},
                       .parameters = {depth->mark, depth->desc.width, depth->desc.height},
                       .raster = {.depth = depth}};
    if (depth->mark == 0) {
        clear_depth(gpu, &pass.raster);
    } else if (bind_pass(gpu, &pass)) {
        glDepthFunc(GL_ALWAYS);
        glDrawArrays(GL_TRIANGLES, 0, (GLsizei)(6 * tiles_of(depth)));
        glDepthFunc(GL_GREATER);
    }
}

void merge_rasterisers(Gpu *gpu, const GpuScene *scene, const View *view, const Lists *lists,
                       Texture *hardware_depth, bool is_last_phase, const Visibility *visibility)
{
    gpu_time_as(gpu, PASS_PYRAMID);
    buffer_reserve(gpu, visibility->tile_marks, tiles_of(hardware_depth) * sizeof(uint32_t));
    hardware_depth->mark = is_last_phase ? scene->update : 0;
    run_pass(gpu, &(Pass){.shaders = {"raster/merge_depth.comp"},
                          .variant = {.options = WITH_ATOMICS_64},
                          .reads = {SCENE_BLOCKS(scene, view), CLUSTER_BLOCKS(scene),
                                    lists->clusters.instances, lists->clusters.cluster_tasks},
                          .samples = {{TEXTURE_DEPTH, .texture = hardware_depth}},
                          .writes = {visibility->pixels, visibility->tile_marks},
                          .images = {{IMAGE_COLOR, .texture = visibility->depth},
                                     {IMAGE_IDENTITIES, .texture = visibility->identities}},
                          .parameters = {is_last_phase, scene->update},
                          .groups = {divide_rounding_up(visibility->depth->desc.width, 32),
                                     divide_rounding_up(visibility->depth->desc.height, 8), 1}});
}

void shade_visibility(Gpu *gpu, const GpuScene *scene, const View *view, const Shading *shading,
                      const Visibility *visibility, const Lists *lists, Texture *depth,
                      Texture *ambient, Texture *color)
{
    gpu_time_as(gpu, PASS_SHADE);
    const uint32_t options =
        (ambient ? WITH_AMBIENT_OCCLUSION : 0) | (shows_clusters(view->show) ? WITH_ATOMICS_64 : 0);
    run_pass(gpu, &(Pass){.shaders = {"raster/shade.comp"},
                          .variant = {.options = options},
                          .base = shading,
                          .reads = {SCENE_BLOCKS(scene, view), DEFORM_BLOCKS(scene),
                                    MESH_BLOCKS(scene), lists->clusters.cluster_tasks},
                          .samples = {{TEXTURE_DEPTH, .texture = depth},
                                      {TEXTURE_IDENTITIES, .texture = visibility->identities},
                                      {TEXTURE_AMBIENT, .texture = ambient}},
                          .writes = {visibility->pixels},
                          .images = {{IMAGE_COLOR, .texture = color}},
                          .groups = per_texel(color)});
}

void store_depth(Gpu *gpu, const Visibility *visibility, Texture *depth)
{
    gpu_time_as(gpu, PASS_DRAW);
    if (!bind_pass(gpu, &(Pass){.shaders = {"raster/store_depth.vert", "raster/store_depth.frag"},
                                .samples = {{TEXTURE_DEPTH, .texture = visibility->depth}},
                                .raster = {.depth = depth}}))
        return;
    glDrawArrays(GL_TRIANGLES, 0, 3);
    gpu->draw_calls++;
}
