#include "lib/render/compute.h"
#include "lib/render/core/barriers.h"
#include "lib/render/core/passes.h"
#include "lib/render/scan/compaction.h"

void use_view(Renderer *r, const View *view)
{
    uniforms_write(&r->buffers, UNIFORMS_VIEW, &view->gpu, sizeof view->gpu);
    glBindBufferBase(GL_ATOMIC_COUNTER_BUFFER, COUNTER_DRAW_COUNT,
                     r->buffers.storage[BUFFER_COUNTERS]);
}

void use_cull_shader(Renderer *r, const View *view, const char *shader)
{
    const bool scan = r->settings.compaction == COMPACTION_SCAN;
    if (scan)
        clear_marks(r);
    use_compute(r, shader, scan ? "SCAN" : view->cull & CULL_CLUSTER ? "CLUSTERS" : NULL);
}

void cull_objects_with(Renderer *r, const View *view, const char *shader)
{
    use_compute(r, "core/cull_groups.comp", NULL);
    glUniform2ui(0, view->groups.first, view->groups.count);
    dispatch_items(view->groups.count);
    glMemoryBarrier(AFTER_GROUP_CULL);

    use_cull_shader(r, view, shader);
    dispatch_indirect(r, BUFFER_COUNTERS, offsetof(GpuCounters, groups));
    // The shader may have fetched from a texture, which no image store may change before it is
    // done.
    glMemoryBarrier(AFTER_OBJECT_CULL | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
}

void cull_objects(Renderer *r, const View *view)
{
    pass_begin(&r->reports, PASS_CULL);
    buffer_zero(&r->buffers, BUFFER_COUNTERS, sizeof(GpuCounters));
    cull_objects_with(r, view, "core/cull_objects.comp");
    pass_end(&r->reports);
}
