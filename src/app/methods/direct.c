#include "app/methods/direct.h"

#include "app/methods/cpu_list.h"
#include "app/methods/methods.h"
#include "lib/render/core/passes.h"

void draw_instanced(Renderer *r, const DrawElementsCommand *command)
{
    glDrawElementsInstancedBaseVertexBaseInstance(
        GL_TRIANGLES, (GLsizei)command->index_count, GL_UNSIGNED_INT,
        (void *)(command->first_index * sizeof(uint32_t)), (GLsizei)command->instance_count,
        command->base_vertex, command->base_instance);
    r->draw_calls++;
}

// The list has a buffer of its own, which other views leave alone, so it can last.
static void create(Renderer *r, void *part)
{
    (void)part;
    buffer_create(&r->buffers, BUFFER_CPU_LIST,
                  &(BufferDescription){"objects listed by the CPU",
                                       r->buffers.bytes[BUFFER_VISIBLE], .cpu_writes = true});
}

static void destroy(Renderer *r, void *part)
{
    (void)r;
    cpu_list_free(part);
}

static const PartKind CPU_LIST = {sizeof(CpuList), create, destroy};

static void upload(const Renderer *r, uint32_t binding, const void *data, size_t bytes)
{
    if (bytes > 0)
        glNamedBufferSubData(r->buffers.storage[binding], 0, (GLsizeiptr)bytes, data);
}

// Checks and dumps look where the GPU would have left the lists.
static void show_to_observer(Renderer *r, const View *view, const CpuList *list)
{
    const GpuCounters counters = {.draw_count = count_of(list->commands),
                                  .visible_count = count_of(list->visible)};
    buffer_write(&r->buffers, BUFFER_COUNTERS, 0, &counters, sizeof counters);
    buffer_write(&r->buffers, BUFFER_COMMANDS, 0, list->commands, bytes_of(list->commands));
    buffer_write(&r->buffers, BUFFER_VISIBLE, 0, list->visible, bytes_of(list->visible));
    r->observe(r->observer, r, view);
}

void list_and_draw(Renderer *r, const View *view, DrawCommand *draw)
{
    CpuList *list = renderer_part(r, &CPU_LIST);
    CpuListRequest request = {r->layout, view->gpu, view->groups, &r->shot,
                              r->settings.method->submits_all};
    const bool hides_far = request.keeps_all && !isinf(view->gpu.max_distance);
    if (hides_far)
        request.view.max_distance = INFINITY;
    const bool changed = cpu_list_update(list, &request);

    pass_begin(&r->reports, PASS_DRAW);
    if (changed)
        upload(r, BUFFER_CPU_LIST, list->visible, bytes_of(list->visible));
    upload(r, BUFFER_STATISTICS, &list->statistics, sizeof list->statistics);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BUFFER_VISIBLE, r->buffers.storage[BUFFER_CPU_LIST]);
    if (hides_far ? use_scene_program_with(r, view, "methods/hide_far.vert", "")
                  : use_scene_program(r, view))
        for (uint32_t i = 0; i < count_of(list->commands); i++)
            draw(r, &list->commands[i]);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BUFFER_VISIBLE, r->buffers.storage[BUFFER_VISIBLE]);
    pass_end(&r->reports);
    if (r->observe)
        show_to_observer(r, view, list);
}
