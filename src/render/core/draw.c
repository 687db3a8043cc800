#include "render/core/passes.h"
#include "render/shading.h"

bool use_scene_program(Renderer *r, const View *view)
{
    glBindVertexArray(r->vertex_array);
    return use_shading_program(r, view->show,
                               &(ProgramName){{"draw/scene.vert", "draw/scene.frag"}, ""});
}

void draw_commands(Renderer *r, const View *view)
{
    pass_begin(&r->reports, PASS_DRAW);
    if (use_scene_program(r, view)) {
        const size_t room = r->buffers.bytes[BUFFER_COMMANDS] / sizeof(DrawElementsCommand);
        glBindBuffer(GL_DRAW_INDIRECT_BUFFER, r->buffers.storage[BUFFER_COMMANDS]);
        glBindBuffer(GL_PARAMETER_BUFFER, r->buffers.storage[BUFFER_COUNTERS]);
        glMultiDrawElementsIndirectCount(GL_TRIANGLES, GL_UNSIGNED_INT, NULL,
                                         offsetof(GpuCounters, draw_count), (GLsizei)room,
                                         sizeof(DrawElementsCommand));
        r->draw_calls++;
    }
    pass_end(&r->reports);
    if (r->observe)
        r->observe(r->observer, r, view);
}
