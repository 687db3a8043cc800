#include "lib/render/core/one_call.h"
#include "lib/render/core/passes.h"
#include "lib/render/shading.h"

bool use_scene_program_with(Renderer *r, const View *view, const char *vertex, const char *defines)
{
    glBindVertexArray(r->vertex_array);
    return use_shading_program(r, view->show, &(ProgramName){{vertex, "draw/scene.frag"}, defines});
}

bool use_scene_program(Renderer *r, const View *view)
{
    return use_scene_program_with(r, view, "draw/scene.vert", "");
}

void issue_commands(Renderer *r)
{
    one_call(r->buffers.storage[BUFFER_COMMANDS], r->buffers.bytes[BUFFER_COMMANDS],
             r->buffers.storage[BUFFER_COUNTERS], offsetof(GpuCounters, draw_count));
    r->draw_calls++;
}

void draw_commands(Renderer *r, const View *view)
{
    pass_begin(&r->reports, PASS_DRAW);
    if (use_scene_program(r, view))
        issue_commands(r);
    pass_end(&r->reports);
    if (r->observe)
        r->observe(r->observer, r, view);
}
