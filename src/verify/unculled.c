#include "verify/unculled.h"

#include "base/os.h"
#include "render/core/passes.h"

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

static void draw_model(Unculled *unculled, const GpuBatch *batch, uint32_t first, uint32_t count)
{
    for (uint32_t done = 0, instances; batch->index_count > 0 && done < count; done += instances) {
        instances = MIN(count - done, MAX(unculled->budget / batch->index_count, 1));
        for (uint32_t index = 0, indices; index < batch->index_count; index += indices) {
            indices = MIN(batch->index_count - index, unculled->budget / 3 * 3);
            glDrawElementsInstancedBaseVertexBaseInstance(
                GL_TRIANGLES, (GLsizei)indices, GL_UNSIGNED_INT,
                (void *)((size_t)(batch->first_index + index) * sizeof(uint32_t)),
                (GLsizei)instances, batch->base_vertex, first + done);
            spend(unculled, indices * instances);
        }
    }
}

static void draw_everything(Renderer *r, const View *view)
{
    Unculled *unculled = renderer_part(r, &PART);
    if (!use_scene_program(r, view))
        return;
    *unculled = (Unculled){unculled->all_objects, FIRST_BUDGET, 0, os_seconds()};
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BUFFER_VISIBLE, unculled->all_objects);
    uint32_t first = 0;
    for (uint32_t i = 0; i < count_of(r->layout->models); i++) {
        const GpuModel *model = &r->layout->models[i];
        draw_model(unculled, &r->layout->batches[model->first_batch], first, model->object_count);
        first += model->object_count;
    }
    buffers_bind(&r->buffers);
}

const Method UNCULLED = {.name = "unculled", .draw = draw_everything};
