#include "lib/passes/draw.h"

#include "lib/passes/one_call.h"

uint32_t set_face_culling(const GpuScene *scene, Commands commands, RasterState *raster)
{
    if (raster->draws_back_faces)
        return 0;
    const uint32_t features = scene->features & ~commands.lacks;
    raster->draws_back_faces = features & USES_DOUBLE_SIDED;
    return raster->draws_back_faces && features & USES_SINGLE_SIDED ? WITH_MIXED_SIDES : 0;
}

Pass scene_pass(const GpuScene *scene, const View *view, const Shading *shading, Commands commands,
                RasterState raster)
{
    const bool is_direct = identifies(shading) && !commands.commands;
    const bool draws_pages = view->cull & CULL_CLUSTER && scene->streamer.pages->bytes > 0;
    const uint32_t options =
        set_face_culling(scene, commands, &raster) | (draws_pages ? WITH_PULLED_VERTICES : 0);
    return (Pass){.shaders = {"draw/scene.vert", fragment_shader_for(shading)},
                  .variant = {.options = options | (is_direct ? WITH_DIRECT_CALLS : 0)},
                  .base = shading,
                  .reads = {SCENE_BLOCKS(scene, view), DEFORM_BLOCKS(scene), MESH_BLOCKS(scene),
                            commands.visible, commands.commands},
                  .vertex_array = scene->vertex_array,
                  .indices = scene->indices,
                  .indirect = {commands.commands, 0},
                  .draw_count = commands.counters,
                  .draw_count_offset = commands.count_offset,
                  .raster = raster};
}

void multi_draw(Gpu *gpu, const Pass *pass)
{
    const Buffer *commands = pass->indirect.buffer;
    if (!commands || !bind_pass(gpu, pass))
        return;
    one_call(commands->name, commands->bytes, pass->draw_count->name, pass->draw_count_offset);
    gpu->draw_calls++;
}

void draw_commands(Gpu *gpu, const GpuScene *scene, const View *view, const Shading *shading,
                   Commands commands, RasterState raster)
{
    gpu_time_as(gpu, PASS_DRAW);
    Shading lean = *shading;
    lean.variant.features &= ~(commands.lacks & USES_HOLES);
    const Pass pass = scene_pass(scene, view, &lean, commands, raster);
    multi_draw(gpu, &pass);
}
