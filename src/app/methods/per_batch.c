// The GPU culls, under core WebGPU's rules: no multi-draw and no draw count, so a call for every
// batch, empty or not; a first instance of 0; and no bindless, so each call binds its textures.
#include <string.h>

#include "app/methods/methods.h"
#include "lib/render/compute.h"
#include "lib/render/core/barriers.h"
#include "lib/render/core/passes.h"
#include "lib/render/occlusion/occlusion.h"
#include "lib/render/scan/compaction.h"
#include "lib/world/textures/textures.h"

static void write_every_command(Renderer *r)
{
    if (r->settings.compaction == COMPACTION_ATOMIC) {
        write_commands_with(r, "methods/every_command.comp");
        return;
    }
    pass_begin(&r->reports, PASS_CULL);
    scan_ranges(r);
    use_compute(r, "methods/every_command.comp", "SCAN");
    glUniform1ui(0, count_of(r->layout->batches));
    dispatch_items(count_of(r->layout->batches));
    glMemoryBarrier(AFTER_SCATTER); // the draw calls are next
    pass_end(&r->reports);
}

// What setBindGroup() does. Most materials share their samplers, which then stay.
static void bind_material(const MaterialBinding *material, const MaterialBinding *previous)
{
    if (material->slot_count > 0)
        glBindTextures(TEXTURE_ARRAYS, (GLsizei)material->slot_count, material->textures);
    if (!previous || memcmp(material->samplers, previous->samplers, sizeof material->samplers) != 0)
        glBindSamplers(TEXTURE_ARRAYS, SLOT_COUNT, material->samplers);
}

static void draw_every_batch(Renderer *r)
{
    const GpuModel *models = r->layout->models;
    const MaterialBinding *materials = material_bindings(r), *previous = NULL;
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, r->buffers.storage[BUFFER_COMMANDS]);
    glBindBuffer(GL_PARAMETER_BUFFER, 0); // Mesa takes any indirect draw's count from a bound one
    for (uint32_t i = 0; i < count_of(models); i++) {
        const MaterialBinding *material = &materials[models[i].material];
        if (r->layout->scene->materials[models[i].material].alpha_mode == ALPHA_BLEND)
            continue;
        for (uint32_t lod = 0; lod < models[i].lod_count; lod++, previous = material) {
            const uint32_t batch = models[i].first_batch + lod;
            bind_material(material, previous);
            glUniform1ui(0, batch); // what setImmediates() does
            glDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT,
                                   (void *)(batch * sizeof(DrawElementsCommand)));
            r->draw_calls++;
        }
    }
}

static void draw_survivors(Renderer *r, const View *view)
{
    write_every_command(r);
    pass_begin(&r->reports, PASS_DRAW);
    if (use_scene_program_with(r, view, "methods/per_batch.vert", "BOUND_PER_CALL"))
        draw_every_batch(r);
    pass_end(&r->reports);
    if (r->observe)
        r->observe(r->observer, r, view);
}

static void per_batch_frame(Renderer *r, const View *view)
{
    cull_and_draw(r, view, draw_survivors);
    bind_textures(r); // as later passes expect them
}

const Method PER_BATCH = {.name = "per-batch",
                          .cull = CULL_CORE | CULL_OCCLUSION,
                          .draw = per_batch_frame,
                          .can_scan = true,
                          .webgpu_rules = true};
