#include "lib/passes/shadows.h"

ShadowMaps shadow_maps_create(Gpu *gpu)
{
    return (ShadowMaps){
        .maps = texture_create(gpu, "shadow maps"),
        .uniforms = uniforms_create(gpu, "ShadowBlock"),
        .slices = buffer_create(gpu, "Slices", "slices of the view", BUFFER_CPU_WRITES),
        .slice_counts = buffer_create(gpu, "SliceCounts", "receivers in each slice", 0),
        .receiver_tiles = buffer_create(gpu, "ReceiverTiles", "receivers in each tile", 0),
        .view = uniforms_create(gpu, "ViewBlock"),
        .receivers = texture_create(gpu, "receivers' depths"),
        .pyramid = pyramid_create(gpu)};
}

void shadow_maps_reserve(Gpu *gpu, const Slices *slices, bool in_compute, uint32_t together,
                         const ShadowMaps *shadows)
{
    // A map is as deep as it is wide, so 16 bits resolve a small part of a texel; atomics take
    // 32. The layers only grow, since their number changes as the camera moves.
    const uint32_t layers = MAX(MAX(cascade_count(slices), shadows->maps->desc.layers), 1);
    texture_reserve(gpu, shadows->maps,
                    (TextureDesc){in_compute ? GL_R32F : GL_DEPTH_COMPONENT16, slices->size,
                                  slices->size, .layers = layers});
    const uint32_t side = slices->size >> RECEIVER_TILE_BITS;
    const uint32_t height = side * MIN(together, layers);
    texture_reserve(gpu, shadows->receivers, (TextureDesc){GL_R32F, side, .height = height});
    texture_reserve(gpu, shadows->pyramid.texture,
                    (TextureDesc){GL_R32F, side, height, .levels = pyramid_levels(side, side)});
    buffer_reserve(gpu, shadows->pyramid.view, sizeof(GpuPyramidView));
    buffer_reserve(gpu, shadows->view, sizeof(GpuCascadeViews));
    buffer_reserve(gpu, shadows->slices, sizeof slices->slices);
    buffer_reserve(gpu, shadows->slice_counts, MAX_SLICES * sizeof(uint32_t));
    buffer_reserve(gpu, shadows->receiver_tiles, (size_t)layers * side * side * sizeof(uint32_t));
}

void choose_cascades(Gpu *gpu, const Slices *slices, const Pass *receivers, const Texture *depth,
                     const ShadowMaps *shadows)
{
    uniforms_write(gpu, shadows->uniforms, &slices->shadows, sizeof slices->shadows);
    buffer_write(gpu, shadows->slices, 0, slices->slices, slices->count * sizeof(GpuSlice));
    if (receivers)
        run_pass(gpu, &(Pass){.shaders = {"shadows/count_receivers.comp"},
                              .base = receivers,
                              .reads = {shadows->slices},
                              .writes = {shadows->slice_counts},
                              .parameters = {slices->count},
                              .groups = {divide_rounding_up(depth->desc.width, 32),
                                         divide_rounding_up(depth->desc.height, 32), 1}});
    run_pass(gpu, &(Pass){.shaders = {"shadows/choose_cascades.comp"},
                          .reads = {shadows->slices},
                          .writes = {shadows->slice_counts, shadows->uniforms},
                          .parameters = {slices->count, !receivers},
                          .groups = {1, 1, 1}});
    if (receivers)
        run_pass(gpu, &(Pass){.shaders = {"shadows/mark_receivers.comp"},
                              .base = receivers,
                              .reads = {shadows->uniforms},
                              .writes = {shadows->receiver_tiles},
                              .groups = per_texel(depth)});
}

void begin_cascades(Gpu *gpu, uint32_t first, uint32_t count, const ShadowMaps *shadows)
{
    const uint32_t groups = shadows->receivers->desc.width / 8;
    const bool clears = shadows->maps->desc.format == GL_R32F;
    run_pass(gpu,
             &(Pass){.shaders = {"shadows/begin_cascades.comp"},
                     .variant = {.options = clears ? WITH_CASTERS : 0},
                     .reads = {shadows->uniforms, shadows->slices},
                     .writes = {shadows->view, shadows->pyramid.view, shadows->receiver_tiles},
                     .images = {{IMAGE_COLOR, .texture = shadows->receivers},
                                {IMAGE_SHADOWS, clears ? shadows->maps : NULL, .format = GL_R32UI}},
                     .parameters = {first},
                     .groups = {groups, groups, count}});
    reduce_depth(gpu, shadows->receivers, shadows->pyramid.texture);
}

RasterState cascade_raster(const ShadowMaps *shadows, uint32_t index)
{
    // A face casts a shadow whichever side the sun is on.
    return (RasterState){
        .depth = shadows->maps, .layer = index, .draws_back_faces = true, .for_shadows = true};
}
