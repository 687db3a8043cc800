#include "app/verify/unculled.h"

#include "base/os.h"
#include "lib/render/core/passes.h"
#include "lib/render/mesh/mesh_tasks.h"

static const double SUBMISSION_SECONDS = 0.1;
enum { FIRST_BUDGET = 1 << 18, LARGEST_BUDGET = 1 << 28 }; // in indices

typedef struct {
    GLuint all_objects; // sorted by model; stands in for the visible list
    uint32_t budget, spent;
    double started;
} Unculled;

static void create(Renderer *r, void *part)
{
    const Layout *layout = r->layout;
    uint32_t *next = allocate(count_of(layout->models), sizeof *next);
    for (uint32_t i = 1; i < count_of(layout->models); i++)
        next[i] = next[i - 1] + layout->models[i - 1].object_count;
    const size_t room = MAX(count_of(layout->objects), 1);
    uint32_t *sorted = allocate(room, sizeof *sorted);
    for (uint32_t i = 0; i < count_of(layout->objects); i++)
        sorted[next[layout->objects[i].model]++] = i;

    Unculled *unculled = part;
    glCreateBuffers(1, &unculled->all_objects);
    glNamedBufferStorage(unculled->all_objects, (GLsizeiptr)(room * sizeof *sorted), sorted, 0);
    free(sorted);
    free(next);
}

static void destroy(Renderer *r, void *part)
{
    (void)r;
    glDeleteBuffers(1, &((Unculled *)part)->all_objects);
}

static const PartKind PART = {sizeof(Unculled), create, destroy};

// Once the budget is spent, waits for the GPU and sizes the next submission by how long that took.
static void spend(Unculled *unculled, uint32_t indices)
{
    unculled->spent += indices;
    if (unculled->spent < unculled->budget)
        return;
    glFinish();
    const double growth = fmin(2, SUBMISSION_SECONDS / (os_seconds() - unculled->started));
    unculled->budget = (uint32_t)fmin(fmax(unculled->budget * growth, 3 * 1024), LARGEST_BUDGET);
    unculled->spent = 0;
    unculled->started = os_seconds();
}

typedef void Submit(Renderer *r, const View *view, DrawElementsCommand command);

static void submit_directly(Renderer *r, const View *view, DrawElementsCommand command)
{
    (void)r, (void)view;
    glDrawElementsInstancedBaseVertexBaseInstance(
        GL_TRIANGLES, (GLsizei)command.index_count, GL_UNSIGNED_INT,
        (void *)((size_t)command.first_index * sizeof(uint32_t)), (GLsizei)command.instance_count,
        command.base_vertex, command.base_instance);
}

static void submit_as_mesh_tasks(Renderer *r, const View *view, DrawElementsCommand command)
{
    buffer_write(&r->buffers, BUFFER_COMMANDS, 0, &command, sizeof command);
    buffer_write(&r->buffers, BUFFER_COUNTERS, offsetof(GpuCounters, draw_count), &(uint32_t){1},
                 sizeof(uint32_t));
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT); // the last draw still reads the tasks
    draw_mesh_tasks(r, view);
}

static void draw_model(Renderer *r, const View *view, Submit *submit, const GpuModel *model,
                       uint32_t first)
{
    Unculled *unculled = renderer_part(r, &PART);
    const GpuBatch *batch = &r->layout->batches[model->first_batch];
    for (uint32_t done = 0, instances; batch->index_count > 0 && done < model->object_count;
         done += instances) {
        instances = MIN(model->object_count - done, MAX(unculled->budget / batch->index_count, 1));
        for (uint32_t index = 0, indices; index < batch->index_count; index += indices) {
            indices = MIN(batch->index_count - index, unculled->budget / 3 * 3);
            submit(r, view,
                   (DrawElementsCommand){indices, instances, batch->first_index + index,
                                         batch->base_vertex, first + done});
            spend(unculled, indices * instances);
        }
    }
}

static void draw_models(Renderer *r, const View *view, Submit *submit, bool blended_too)
{
    Unculled *unculled = renderer_part(r, &PART);
    *unculled = (Unculled){unculled->all_objects, FIRST_BUDGET, 0, os_seconds()};
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BUFFER_VISIBLE, unculled->all_objects);
    uint32_t first = 0;
    for (uint32_t i = 0; i < count_of(r->layout->models); i++) {
        const GpuModel *model = &r->layout->models[i];
        if (blended_too || r->layout->scene->materials[model->material].alpha_mode != ALPHA_BLEND)
            draw_model(r, view, submit, model, first);
        first += model->object_count;
    }
    buffers_bind(&r->buffers);
}

static void draw_directly(Renderer *r, const View *view)
{
    if (use_scene_program(r, view))
        draw_models(r, view, submit_directly, true);
}

// Blended objects go through the vertex pipeline with every method, in their own pass.
static void draw_as_mesh_tasks(Renderer *r, const View *view)
{
    draw_models(r, view, submit_as_mesh_tasks, false);
}

const Method *unculled_like(const Method *method)
{
    static const Method DIRECT = {.name = "unculled", .draw = draw_directly};
    static const Method MESH_TASKS = {.name = "unculled", .draw = draw_as_mesh_tasks};
    return method == &MESH_SHADER ? &MESH_TASKS : &DIRECT;
}
