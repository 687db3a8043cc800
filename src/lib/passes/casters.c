#include "lib/passes/casters.h"

void rasterise_casters(Gpu *gpu, const GpuScene *scene, const View *view, const Shading *shading,
                       Commands commands, const Lists *lists, const ShadowMaps *shadows)
{
    const size_t most_commands = commands.commands->bytes / sizeof(DrawElementsCommand);
    buffer_reserve(gpu, lists->caster_runs, sizeof(GpuList) + most_commands * sizeof(GpuCasterRun));
    buffer_reserve(gpu, lists->caster_blocks,
                   sizeof(GpuList) + MOST_CASTER_BLOCKS * sizeof(GpuCasterBlock));
    Pass pass = {.shaders = {"shadows/list_casters.comp"},
                 .reads = {SCENE_BLOCKS(scene, view), DEFORM_BLOCKS(scene), MESH_BLOCKS(scene),
                           commands.commands, commands.counters, commands.visible},
                 .writes = {lists->caster_runs, lists->caster_blocks},
                 .groups = {1, 1, 1}};
    run_pass(gpu, &pass);

    pass.base = shading;
    pass.samples[0] = (BoundTexture){TEXTURE_PYRAMID, .texture = shadows->receivers};
    pass.images[0] = (BoundTexture){IMAGE_SHADOWS, shadows->maps, .format = GL_R32UI};
    pass.variant.options = WITH_CASCADES;
    pass.shaders[0] = "shadows/draw_small_casters.comp";
    pass.indirect.buffer = lists->caster_runs;
    run_pass(gpu, &pass);
    pass.shaders[0] = "shadows/draw_large_casters.comp";
    pass.indirect.buffer = lists->caster_blocks;
    run_pass(gpu, &pass);
}
