#include "app/verify/lists.h"

#include "app/methods/cpu_list.h"
#include "app/methods/methods.h"
#include "app/verify/motion.h"
#include "base/parallel.h"
#include "lib/layout/reference.h"

typedef struct {
    DrawElementsCommand *commands;
    uint32_t *visible;
    uint32_t command_count, visible_count;
} Draw;

typedef struct {
    Renderer *renderer;
    const Method *method;
    const Layout *layout;
    View view;
    Draw *draws;
    const GpuObject *objects;
    Verdict *verdicts;
    bool *drawn;
} Check;

GpuObject *read_objects(const LoadedScene *loaded)
{
    GpuObject *objects = allocate(count_of(loaded->layout.objects), sizeof *objects);
    buffer_read(&loaded->renderer->gpu, loaded->renderer->scene.objects, 0,
                bytes_of(loaded->layout.objects), objects);
    return objects;
}

void name_object(Error *error, const Layout *layout, const GpuView *view, const GpuObject *objects,
                 uint32_t index)
{
    const Margins margins =
        reference_margins(view, reference_sphere(layout, view, &objects[index]));
    error_prefix(error, "object %u (margin %.3g to the frustum, %.3g to the draw distance)",
                 layout->scene_objects[index], (double)margins.frustum, (double)margins.distance);
}

void *read_list(Gpu *gpu, Buffer *buffer, size_t size, uint32_t *count)
{
    *count = (uint32_t)MIN(*count, buffer->bytes / size);
    void *items = allocate(*count, size);
    buffer_read(gpu, buffer, 0, *count * size, items);
    return items;
}

// Under WebGPU's rules a batch's range is not in its command, and empty batches have one too.
static void add_base_instances(Renderer *r, Draw *draw)
{
    uint32_t count = draw->command_count;
    GpuRange *ranges = read_list(&r->gpu, r->lists.ranges, sizeof *ranges, &count);
    draw->command_count = 0;
    for (uint32_t batch = 0; batch < count; batch++) {
        draw->commands[batch].base_instance += ranges[batch].first;
        if (draw->commands[batch].instance_count > 0)
            draw->commands[draw->command_count++] = draw->commands[batch];
    }
    free(ranges);
}

static void record_draw(void *observer, const View *view, Commands commands)
{
    Check *check = observer;
    if (view->gpu.tiers != TIERS_ALL)
        return; // the see-through objects once more; the picture check covers them
    Gpu *gpu = &check->renderer->gpu;
    GpuCounters counters;
    buffer_read(gpu, commands.counters, 0, sizeof counters, &counters);
    Draw draw = {.command_count = counters.draw_count, .visible_count = counters.visible_count};
    draw.commands = read_list(gpu, commands.commands, sizeof *draw.commands, &draw.command_count);
    draw.visible = read_list(gpu, commands.visible, sizeof *draw.visible, &draw.visible_count);
    if (check->method->webgpu_rules)
        add_base_instances(check->renderer, &draw);
    arrput(check->draws, draw);
}

static void judge(void *context, uint32_t first, uint32_t end)
{
    const Check *check = context;
    const GpuView *view = &check->view.gpu;
    const float cone = view_cone(view);
    for (uint32_t i = first; i < end; i++) {
        const GpuObject *object = &check->objects[i];
        const Sphere sphere = reference_sphere(check->layout, view, object);
        check->verdicts[i] =
            check->method->submits_all && object->material != NO_MATERIAL
                ? (Verdict){KEPT, unculled_batch(check->layout, view, cone, object, sphere)}
                : reference_cull(check->layout, view, object);
    }
}

static bool fail_at_object(const Check *check, uint32_t object, Error *error)
{
    name_object(error, check->layout, &check->view.gpu, check->objects, object);
    return false;
}

static bool check_instance(Check *check, const DrawElementsCommand *command, uint32_t object,
                           uint32_t command_batch, Error *error)
{
    const Verdict verdict = check->verdicts[object];
    const GpuBatch *batch = verdict.fate == KEPT ? &check->layout->batches[verdict.batch] : NULL;
    if (!batch)
        error_set(error, "the GPU draws it, but it is %s",
                  verdict.fate == TOO_FAR ? "too far away" : "outside the frustum");
    else if (check->drawn[object])
        error_set(error, "the GPU draws it twice");
    else if (command->index_count != batch->index_count ||
             command->first_index != batch->first_index ||
             command->base_vertex != batch->base_vertex)
        error_set(error,
                  "its command draws %u indices from %u with base vertex %d; its batch has %u from "
                  "%u with %d",
                  command->index_count, command->first_index, command->base_vertex,
                  batch->index_count, batch->first_index, batch->base_vertex);
    else if (verdict.batch != command_batch)
        error_set(error, "it belongs to batch %u, but shares a command with batch %u",
                  verdict.batch, command_batch);
    else
        return check->drawn[object] = true;
    return fail_at_object(check, object, error);
}

static bool check_command(Check *check, const Draw *draw, uint32_t index, bool *batch_is_drawn,
                          Error *error)
{
    const DrawElementsCommand *command = &draw->commands[index];
    if (command->instance_count == 0)
        return failure(error, "command %u of %u is empty", index, draw->command_count);
    if ((uint64_t)command->base_instance + command->instance_count > draw->visible_count)
        return failure(error, "command %u draws %u instances from %u, past the visible list's %u",
                       index, command->instance_count, command->base_instance, draw->visible_count);

    const uint32_t *objects = &draw->visible[command->base_instance];
    for (uint32_t i = 0; i < command->instance_count; i++) {
        if (objects[i] >= count_of(check->layout->objects))
            return failure(error, "the visible list holds %u, which is no object", objects[i]);
        if (!check_instance(check, command, objects[i], check->verdicts[objects[0]].batch, error))
            return false;
    }
    const uint32_t batch = check->verdicts[objects[0]].batch;
    if (batch_is_drawn[batch])
        return failure(error, "batch %u has two commands", batch);
    batch_is_drawn[batch] = true;
    return true;
}

static bool check_draw(Check *check, const Draw *draw, Error *error)
{
    bool *batch_is_drawn = allocate(count_of(check->layout->batches), sizeof *batch_is_drawn);
    bool ok = true;
    for (uint32_t i = 0; ok && i < draw->command_count; i++)
        ok = check_command(check, draw, i, batch_is_drawn, error);
    free(batch_is_drawn);
    return ok;
}

static bool check_nothing_is_lost(const Check *check, Error *error)
{
    for (uint32_t i = 0; i < count_of(check->layout->objects); i++)
        if (check->verdicts[i].fate == KEPT && !check->drawn[i]) {
            error_set(error, "the CPU keeps it, but the GPU does not draw it");
            return fail_at_object(check, i, error);
        }
    return true;
}

static bool check_counts(const Check *check, const FrameReport *report, Error *error)
{
    uint32_t fates[3] = {0};
    for (uint32_t i = 0; i < count_of(check->layout->objects); i++)
        fates[check->verdicts[i].fate]++;
    return (report->drawn_objects + report->occluded == fates[KEPT] &&
            report->too_far == fates[TOO_FAR]) ||
           failure(error,
                   "the frame counts %u objects kept and %u too far; the CPU counts %u and %u",
                   report->drawn_objects + report->occluded, report->too_far, fates[KEPT],
                   fates[TOO_FAR]);
}

static bool compare(Check *check, const FrameReport *report, Error *error)
{
    const uint32_t count = count_of(check->layout->objects);
    check->verdicts = allocate(count, sizeof *check->verdicts);
    check->drawn = allocate(count, sizeof *check->drawn);
    parallel_slices(count, judge, check);

    bool ok = true;
    for (uint32_t i = 0; ok && i < count_of(check->draws); i++)
        ok = check_draw(check, &check->draws[i], error);
    // A method with its own rasteriser records no draws: its counts and its picture answer for it.
    if (ok && check->draws && !(check->view.cull & CULL_OCCLUSION))
        ok = check_nothing_is_lost(check, error);
    ok = ok && check_counts(check, report, error);
    free(check->verdicts);
    free(check->drawn);
    return ok;
}

bool check_lists(LoadedScene *loaded, const Settings *settings, const Viewpoint *viewpoint,
                 ListTally *tally, Error *error)
{
    Settings plain = *settings;
    plain.cull &= ~(uint32_t)CULL_CLUSTER;
    plain.show = SHOW_IDS;
    plain.shadows = false;
    Check check = {loaded->renderer, plain.method, &loaded->layout,
                   .view = frame_view(loaded->renderer, &plain, viewpoint)};
    if (plain.method->rasteriser != RASTERISER_COMPUTE) // which lists only large triangles
        loaded->renderer->observer = (Observer){record_draw, &check};
    bool ok = loaded_scene_draw(loaded, &plain, viewpoint, error) &&
              gl_check(loaded->renderer->gpu.gl, error);
    loaded->renderer->observer = (Observer){0};

    // Moving objects are judged where the GPU put them, and that is checked by itself.
    const FrameReport report = reports_take_last(&loaded->renderer->reports);
    GpuObject *moved = loaded->scene.movers || loaded->world.editor ? read_objects(loaded) : NULL;
    check.objects = moved ? moved : loaded->layout.objects;
    ok = ok && (!loaded->scene.movers || check_motion(loaded->renderer, moved, viewpoint, error)) &&
         compare(&check, &report, error);

    tally->kept += report.drawn_objects;
    tally->outside_frustum += report.outside_frustum;
    tally->too_far += report.too_far;
    tally->occluded += report.occluded;
    tally->commands += report.commands;
    for (uint32_t i = 0; i < count_of(check.draws); i++) {
        free(check.draws[i].commands);
        free(check.draws[i].visible);
    }
    arrfree(check.draws);
    free(moved);
    return ok;
}
