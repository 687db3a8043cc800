#include "lib/render/inspect/steps.h"

#include "app/methods/methods.h"
#include "lib/render/compute.h"
#include "lib/render/core/passes.h"

void classify_objects(Renderer *r, const View *view)
{
    const uint32_t count = count_of(r->layout->objects);
    const uint32_t binding = view->show == SHOW_BOUNDS ? BUFFER_BOXED : BUFFER_FATES;
    buffer_reserve(&r->buffers, binding, "inspected objects",
                   sizeof(DrawArraysCommand) + count * sizeof(uint32_t));
    buffer_zero(&r->buffers, binding, sizeof(DrawArraysCommand));
    View culled = *view;
    if (r->settings.method->submits_all) // it hides what is too far, but still draws it
        culled.gpu.max_distance = INFINITY;
    use_view(r, &culled);
    use_compute(r, "inspect/classify.comp", show_define(view->show));
    glUniform1ui(0, count);
    glUniform1i(1, (view->cull & CULL_OCCLUSION) != 0);
    dispatch_items(count);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_COMMAND_BARRIER_BIT);
}

void use_finish(Renderer *r, Show show)
{
    use_compute(r, "inspect/finish.comp", show_define(show));
}

void run_finish(const Target *target)
{
    use_depth(target->depth);
    glBindImageTexture(IMAGE_COLOR, target->raw_color, 0, GL_FALSE, 0, GL_READ_WRITE, GL_RGBA8);
    // It reads the colours that compute shaders stored, and the counts that fragments added.
    glMemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT);
    dispatch_pixels(target);
    glMemoryBarrier(GL_FRAMEBUFFER_BARRIER_BIT);
    glBindTextureUnit(TEXTURE_DEPTH, 0);
}

static void create_empty_array(Renderer *r, void *array)
{
    (void)r;
    glCreateVertexArrays(1, array);
}

static void destroy_empty_array(Renderer *r, void *array)
{
    (void)r;
    glDeleteVertexArrays(1, array);
}

static const PartKind EMPTY_ARRAY = {sizeof(GLuint), create_empty_array, destroy_empty_array};

bool use_line_program(Renderer *r, const char *vertex_shader)
{
    const GLuint program =
        programs_get(r->programs, &(ProgramName){{vertex_shader, "inspect/line.frag"}, NULL});
    if (!program)
        return false;
    glUseProgram(program);
    glUniform1f(0, 1);
    glBindVertexArray(*(GLuint *)renderer_part(r, &EMPTY_ARRAY));
    glDisable(GL_CULL_FACE);
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    return true;
}
