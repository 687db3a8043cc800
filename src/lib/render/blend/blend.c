#include "lib/render/blend/blend.h"

#include "lib/render/compute.h"
#include "lib/render/core/barriers.h"
#include "lib/render/core/passes.h"
#include "lib/render/occlusion/pyramid.h"
#include "lib/render/scan/compaction.h"

enum { DEPTH_BITS = 32 };

static void cull_and_sort(Renderer *r, const View *view, Run objects)
{
    const bool occlusion = view->cull & CULL_OCCLUSION;
    pass_begin(&r->reports, PASS_CULL);
    if (occlusion)
        use_pyramid(r, view);
    clear_marks(r);
    buffer_zero(&r->buffers, BUFFER_COUNTERS, sizeof(GpuCounters));
    cull_objects_with(r, view, occlusion ? "blend/cull_hidden.comp" : "blend/cull.comp");
    sort_marked(r, objects, DEPTH_BITS);

    buffer_grow(&r->buffers, BUFFER_COMMANDS, objects.count * sizeof(DrawElementsCommand));
    use_compute(r, "blend/write_commands.comp", NULL);
    dispatch_indirect(r, BUFFER_COUNTERS, offsetof(GpuCounters, survivors));
    glMemoryBarrier(AFTER_SCATTER); // the draw call is next
    pass_end(&r->reports);
}

void draw_blended(Renderer *r, const View *opaque)
{
    View view = *opaque;
    view.cull &= ~(uint32_t)CULL_CLUSTER;
    view.groups = layout_groups(r->layout, TIER_BLENDED, TIER_BLENDED);
    if (view.groups.count == 0)
        return;
    cull_and_sort(r, &view, layout_objects(r->layout, TIER_BLENDED, TIER_BLENDED));

    pass_begin(&r->reports, PASS_BLEND);
    if (view.show == SHOW_SHADED) { // ids and normals are data, and the nearest one counts
        glEnable(GL_BLEND);
        glBlendEquation(GL_FUNC_ADD);
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
        glDepthMask(GL_FALSE);
    }
    draw_commands(r, &view);
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
    pass_end(&r->reports);
}
