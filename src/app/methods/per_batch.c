#include <string.h>

#include "app/methods/methods.h"
#include "lib/passes/commands.h"
#include "lib/passes/draw.h"
#include "lib/passes/scan.h"

static void write_every_command(Gpu *gpu, const GpuScene *scene, const View *view,
                                const Lists *lists)
{
    const bool scan = view->compaction == COMPACTION_SCAN;
    if (scan)
        scan_ranges(gpu, scene, lists);
    run_pass(gpu, &(Pass){.shaders = {"methods/every_command.comp"},
                          .variant = {.options = scan ? WITH_SCAN : 0},
                          .reads = {SCENE_BLOCKS(scene, view)},
                          .writes = {LIST_BLOCKS(lists), lists->commands, lists->statistics},
                          .parameters = {scene->batch_count},
                          .groups = per_item(scene->batch_count)});
    if (!scan)
        scatter_survivors(gpu, lists);
}

// What setBindGroup() does. Most materials share their samplers, which then stay.
static void bind_material(const MaterialBinding *material, const MaterialBinding *previous)
{
    if (material->slot_count > 0)
        glBindTextures(TEXTURE_ARRAYS, (GLsizei)material->slot_count, material->textures);
    if (!previous || memcmp(material->samplers, previous->samplers, sizeof material->samplers) != 0)
        glBindSamplers(TEXTURE_ARRAYS, SLOT_COUNT, material->samplers);
}

static void draw_every_batch(Gpu *gpu, const Layout *layout, const MaterialBinding *materials,
                             bool double_sided)
{
    const GpuModel *models = layout->models;
    const MaterialBinding *previous = NULL;
    for (uint32_t i = 0; i < count_of(models); i++) {
        const MaterialBinding *material = &materials[models[i].material];
        if ((models[i].flags & MODEL_DOUBLE_SIDED) != double_sided)
            continue;
        for (uint32_t lod = 0; lod < models[i].lod_count; lod++, previous = material) {
            const uint32_t batch = models[i].first_batch + lod;
            bind_material(material, previous);
            glUniform1ui(0, batch); // what setImmediates() does
            glDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT,
                                   (void *)(batch * sizeof(DrawElementsCommand)));
            gpu->draw_calls++;
        }
    }
}

void draw_per_batch(const Frame *frame)
{
    Renderer *r = frame->renderer;
    Gpu *gpu = &r->gpu;
    write_every_command(gpu, &r->scene, &frame->view, &r->lists);

    gpu_time_as(gpu, PASS_DRAW);
    const Pass with_ranges = {.variant = {.options = WITH_BOUND_PER_CALL},
                              .base = &frame->shading,
                              .reads = {r->lists.ranges}};
    Commands commands = commands_of(&r->lists);
    commands.lacks = USES_DOUBLE_SIDED; // until draw_every_batch is told otherwise
    Pass pass = scene_pass(&r->scene, &frame->view, &with_ranges, commands, frame->raster);
    pass.shaders[0] = "methods/per_batch.vert";
    pass.variant.options |= WITH_DIRECT_CALLS;
    pass.draw_count = NULL;
    if (bind_pass(gpu, &pass)) {
        draw_every_batch(gpu, r->layout, r->textures.set.bindings, false);
        glDisable(GL_CULL_FACE); // what setPipeline() does
        draw_every_batch(gpu, r->layout, r->textures.set.bindings, true);
    }
    glBindSamplers(TEXTURE_ARRAYS, SLOT_COUNT, NULL);
    bind_textures(&r->textures, gpu->gl); // as later passes expect them
    show_observer(r, &frame->view, commands_of(&r->lists));
}
