#include "lib/passes/blend.h"

#include "lib/passes/cull.h"
#include "lib/passes/draw.h"
#include "lib/passes/scan.h"

enum { DEPTH_BITS = 32 };

Commands sort_blended(Gpu *gpu, const GpuScene *scene, const View *view, const Pyramid *pyramid,
                      const Lists *lists)
{
    gpu_time_as(gpu, PASS_CULL);
    const bool occlusion = view->cull & CULL_OCCLUSION;
    clear_marks(gpu, scene, lists);
    cull_groups(gpu, scene, view, lists);
    run_pass(gpu, &(Pass){.shaders = {"blend/cull.comp"},
                          .variant = {.options = occlusion ? WITH_OCCLUSION : 0},
                          .reads = {SCENE_BLOCKS(scene, view), scene->members, pyramid->view},
                          .samples = {{TEXTURE_PYRAMID, occlusion ? pyramid->texture : NULL}},
                          .writes = {lists->counters, lists->scan.marks, lists->scan.sort_keys,
                                     lists->statistics},
                          .indirect = DISPATCH_OVER(lists, groups)});
    sort_marked(gpu, lists, scene->object_count, DEPTH_BITS);

    buffer_reserve(gpu, lists->commands, scene->tier_counts.blended * sizeof(DrawElementsCommand));
    run_pass(gpu, &(Pass){.shaders = {"blend/write_commands.comp"},
                          .reads = {SCENE_BLOCKS(scene, view), lists->survivors},
                          .writes = {lists->counters, lists->commands, lists->visible,
                                     lists->statistics},
                          .indirect = DISPATCH_OVER(lists, survivors)});
    return commands_of(lists);
}

void draw_blended(Gpu *gpu, const GpuScene *scene, const View *view, const Shading *shading,
                  Commands commands, Target target)
{
    gpu_time_as(gpu, PASS_BLEND);
    Pass pass = scene_pass(scene, view, shading, commands, target_raster(target, view->show));
    if (view->show == SHOW_SHADED) { // ids and normals are data, and the nearest one counts
        pass.raster.blend = BLEND_ALPHA;
        pass.raster.keeps_depth = true;
    }
    multi_draw(gpu, &pass);
}
