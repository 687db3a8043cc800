// Drawing with commands that the CPU holds: a direct call each, and only one state change, from
// single-sided to double-sided materials.
#include "app/methods/methods.h"
#include "lib/passes/draw.h"

void draw_instanced(Gpu *gpu, const DrawElementsCommand *command)
{
    glDrawElementsInstancedBaseVertexBaseInstance(
        GL_TRIANGLES, (GLsizei)command->index_count, GL_UNSIGNED_INT,
        (void *)(command->first_index * sizeof(uint32_t)), (GLsizei)command->instance_count,
        command->base_vertex, command->base_instance);
    gpu->draw_calls++;
}

static void draw_each_instance(Gpu *gpu, const DrawElementsCommand *command)
{
    DrawElementsCommand one = *command;
    one.instance_count = 1;
    for (uint32_t i = 0; i < command->instance_count; i++, one.base_instance++)
        draw_instanced(gpu, &one);
}

// Checks and dumps look where the GPU would have left the commands.
static void show_list(Renderer *r, const View *view, const CpuList *list, Buffer *visible)
{
    const GpuCounters counters = {.draw_count = count_of(list->commands),
                                  .visible_count = count_of(list->visible)};
    buffer_write(&r->gpu, r->lists.counters, 0, &counters, sizeof counters);
    buffer_write(&r->gpu, r->lists.commands, 0, CONTENTS(list->commands));
    show_observer(r, view,
                  (Commands){.commands = r->lists.commands,
                             .counters = r->lists.counters,
                             .visible = visible});
}

void draw_listed_by_cpu(MethodState *state, const Frame *frame)
{
    Renderer *r = frame->renderer;
    Gpu *gpu = &r->gpu;
    const View *view = &frame->view;
    const Method *method = frame->settings.method;
    CpuList *list = &state->cpu_list;
    CpuListRequest request = {r->layout, view->gpu, &frame->viewpoint, method->submits_all};
    const bool hides_far = request.keeps_all && !isinf(view->gpu.max_distance);
    if (hides_far)
        request.view.max_distance = INFINITY;
    const bool changed = cpu_list_update(list, &request);

    gpu_time_as(gpu, PASS_DRAW);
    if (!state->cpu_visible)
        state->cpu_visible =
            buffer_create(gpu, "Visible", "objects listed by the CPU", BUFFER_CPU_WRITES);
    buffer_reserve(gpu, state->cpu_visible, r->scene.object_count * sizeof(uint32_t));
    if (changed)
        buffer_write(gpu, state->cpu_visible, 0, CONTENTS(list->visible));
    buffer_write(gpu, r->lists.statistics, 0, &list->statistics, sizeof list->statistics);

    Pass pass = scene_pass(&r->scene, view, &frame->shading,
                           (Commands){.visible = state->cpu_visible, .lacks = USES_DOUBLE_SIDED},
                           frame->raster);
    if (hides_far)
        pass.shaders[0] = "methods/hide_far.vert";
    if (bind_pass(gpu, &pass))
        for (uint32_t i = 0; i < count_of(list->commands); i++) {
            if (i == list->single_sided_count)
                glDisable(GL_CULL_FACE);
            (method == &PER_OBJECT ? draw_each_instance : draw_instanced)(gpu, &list->commands[i]);
        }
    if (r->observer.see)
        show_list(r, view, list, state->cpu_visible);
}
