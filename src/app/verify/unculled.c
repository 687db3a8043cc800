#include "app/verify/unculled.h"

#include "app/methods/methods.h"
#include "base/os.h"
#include "lib/passes/draw.h"
#include "lib/passes/mesh_tasks.h"

static const double SUBMISSION_SECONDS = 0.1;
enum { FIRST_BUDGET = 1 << 18, LARGEST_BUDGET = 1 << 28 }; // in indices

static const Method DIRECT = {.name = "unculled"};
static const Method MESH_TASKS = {.name = "unculled", .rasteriser = RASTERISER_MESH_SHADERS};

typedef struct {
    Frame frame;
    uint32_t budget, spent;
    double started;
} Unculled;

// Its model, or one past the last if it is hidden.
static uint32_t list_of(const GpuObject *object, uint32_t models)
{
    return object->material == NO_MATERIAL ? models : MIN(object->model, models);
}

// All objects, sorted by model, become the visible list. An animated object may change its model,
// so they are read back. Returns where each model's objects start, and then the end.
static uint32_t *list_all_objects(Renderer *r)
{
    const uint32_t count = count_of(r->layout->objects), models = count_of(r->layout->models);
    GpuObject *objects = allocate(count, sizeof *objects);
    buffer_read(&r->gpu, r->scene.objects, 0, count * sizeof *objects, objects);
    uint32_t *starts = allocate(models + 1, sizeof *starts);
    for (uint32_t i = 0; i < count; i++)
        starts[list_of(&objects[i], models)]++;
    for (uint32_t i = 0; i < models; i++)
        starts[i + 1] += starts[i];
    uint32_t *sorted = allocate(count, sizeof *sorted);
    for (uint32_t i = count; i-- > 0;)
        sorted[--starts[list_of(&objects[i], models)]] = i;
    buffer_write(&r->gpu, r->lists.visible, 0, sorted, count * sizeof *sorted);
    free(sorted);
    free(objects);
    return starts;
}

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

static void submit(const Frame *frame, DrawElementsCommand command)
{
    Renderer *r = frame->renderer;
    if (frame->settings.method == &DIRECT) {
        draw_instanced(&r->gpu, &command);
        return;
    }
    buffer_write(&r->gpu, r->lists.commands, 0, &command, sizeof command);
    buffer_write(&r->gpu, r->lists.counters, offsetof(GpuCounters, draw_count), &(uint32_t){1},
                 sizeof(uint32_t));
    draw_mesh_tasks(&r->gpu, &r->scene, &frame->view, &frame->shading, commands_of(&r->lists),
                    r->lists.task_commands, frame->raster);
}

static void draw_model(Unculled *unculled, const GpuModel *model, uint32_t first, uint32_t count)
{
    const GpuBatch *batch = &unculled->frame.renderer->layout->batches[model->first_batch];
    for (uint32_t done = 0, instances; batch->index_count > 0 && done < count; done += instances) {
        instances = MIN(count - done, MAX(unculled->budget / batch->index_count, 1));
        for (uint32_t index = 0, indices; index < batch->index_count; index += indices) {
            indices = MIN(batch->index_count - index, unculled->budget / 3 * 3);
            submit(&unculled->frame,
                   (DrawElementsCommand){indices, instances, batch->first_index + index,
                                         batch->base_vertex, first + done});
            spend(unculled, indices * instances);
        }
    }
}

bool draw_unculled(Renderer *r, const Settings *settings, const Viewpoint *viewpoint, Error *error)
{
    Settings all = *settings;
    const bool direct = settings->method->rasteriser != RASTERISER_MESH_SHADERS;
    all.method = direct ? &DIRECT : &MESH_TASKS;
    Unculled unculled = {.budget = FIRST_BUDGET, .started = os_seconds()};
    Frame *frame = &unculled.frame;
    if (!frame_begin(frame, r, &all, viewpoint, error))
        return false;
    uint32_t *starts = list_all_objects(r);
    const Pass pass = scene_pass(&r->scene, &frame->view, &frame->shading,
                                 (Commands){.visible = r->lists.visible}, frame->raster);
    const Layout *layout = r->layout;
    const bool bound = !direct || bind_pass(&r->gpu, &pass);
    for (uint32_t i = 0; bound && i < count_of(layout->models); i++)
        draw_model(&unculled, &layout->models[i], starts[i], starts[i + 1] - starts[i]);
    free(starts);
    return frame_end(frame, error);
}
