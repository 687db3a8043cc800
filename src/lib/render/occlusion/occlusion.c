#include "lib/render/occlusion/occlusion.h"

#include "lib/render/compute.h"
#include "lib/render/core/barriers.h"
#include "lib/render/core/passes.h"
#include "lib/render/occlusion/pyramid.h"

static void cull_first_phase(Renderer *r, const View *view)
{
    buffer_reserve(&r->buffers, BUFFER_HELD, "held objects",
                   sizeof(GpuList) + arrlenu(r->layout->objects) * sizeof(uint32_t));
    pass_begin(&r->reports, PASS_CULL);
    // No shader has written these since the frame's statistics were zeroed.
    buffer_zero_too(&r->buffers, BUFFER_HELD, sizeof(GpuList));
    buffer_zero_too(&r->buffers, BUFFER_COUNTERS, sizeof(GpuCounters));
    cull_objects_with(r, view, "occlusion/first_phase.comp");
    pass_end(&r->reports);
}

static void cull_second_phase(Renderer *r, const View *view)
{
    pass_begin(&r->reports, PASS_CULL);
    buffer_zero_too(&r->buffers, BUFFER_COUNTERS, sizeof(GpuCounters)); // see build_pyramid
    use_cull_shader(r, view, "occlusion/second_phase.comp");
    dispatch_indirect(r, BUFFER_HELD, offsetof(GpuList, dispatch));
    glMemoryBarrier(AFTER_OBJECT_CULL | AFTER_PYRAMID_TESTS);
    pass_end(&r->reports);
}

void cull_and_draw(Renderer *r, const View *view, DrawSurvivors *draw)
{
    if (!(view->cull & CULL_OCCLUSION)) {
        cull_objects(r, view);
        draw(r, view);
        return;
    }
    use_pyramid(r, view);
    cull_first_phase(r, view);
    draw(r, view);

    build_pyramid(r, view);
    cull_second_phase(r, view);
    draw(r, view);

    build_pyramid(r, view); // of the whole frame, for blended objects and for the next frame
}
