#include "app/methods/cpu_list.h"

#include <string.h>

#include "base/parallel.h"
#include "lib/layout/animation/pack_animation.h"
#include "lib/layout/dispatch.h"

enum { GROUPS_A_JOB = 256 }; // enough work to pay for starting a thread

// A group whose members need a look.
struct Candidate {
    const GpuGroup *group;
    bool test_frustum, test_distance;
    uint32_t too_far;
    uint32_t batches[WORK_GROUP_SIZE];
};

typedef struct {
    const CpuListRequest *request;
    CpuList *list;
    bool chooses_lods;
    float cone;
} Culling;

void cpu_list_free(CpuList *list)
{
    arrfree(list->visible);
    arrfree(list->commands);
    arrfree(list->candidates);
    arrfree(list->next_slot);
    free(list->movers);
}

float view_cone(const GpuView *view)
{
    const mat4s rows = glms_mat4_transpose(view->to_clip);
    return 1 / sqrtf(1 + 1 / glms_vec3_norm2(glms_vec3(rows.col[0])) +
                     1 / glms_vec3_norm2(glms_vec3(rows.col[1])));
}

uint32_t unculled_batch(const Layout *layout, const GpuView *view, float cone,
                        const GpuObject *object, Sphere sphere)
{
    const float distance = glms_vec3_norm(sphere.center);
    const float farthest_depth = glms_vec3_dot(view->forward, sphere.center) + sphere.radius;
    if (farthest_depth < (distance - sphere.radius) * cone * 0.999f)
        sphere.center = glms_vec3_scale(view->forward, distance);
    return reference_batch(layout, view, object, sphere);
}

static const Mover **find_movers(const Layout *layout)
{
    const Scene *scene = layout->scene;
    const Mover **movers = allocate(count_of(layout->objects), sizeof(const Mover *));
    uint32_t *stored_at = layout_stored_at(layout);
    for (uint32_t i = 0; i < count_of(scene->movers); i++) {
        const uint32_t index = stored_at[scene->movers[i].object];
        const uint32_t model = layout->objects[index].model;
        if (mover_is_rigid(scene, &scene->movers[i]) || layout->model_twins[model] != model)
            movers[index] = &scene->movers[i];
    }
    free(stored_at);
    return movers;
}

// A sphere of negative radius passes a test only if all of it does.
static void cull_groups(CpuList *list, const CpuListRequest *request)
{
    const GpuView *view = &request->view;
    arrsetlen(list->candidates, 0);
    for (uint32_t i = 0; i < count_of(request->layout->groups); i++) {
        const GpuGroup *group = &request->layout->groups[i];
        const vec3s center = glms_vec3_sub(group->center, view->eye);
        const float slack = 1e-5f * (fabsf(center.x) + fabsf(center.y) + fabsf(center.z));
        const Sphere any = {center, group->radius + slack}, all = {center, -any.radius};
        if (!(group->tiers & view->tiers) || !reference_in_frustum(view, any))
            continue;
        const bool inside = reference_in_frustum(view, all);
        if (inside && !reference_in_range(view, any)) {
            list->statistics.too_far += group->object_count;
            continue;
        }
        Candidate *candidate = arraddnptr(list->candidates, 1);
        candidate->group = group;
        candidate->test_frustum = !inside;
        candidate->test_distance =
            any.radius > view->max_distance || !reference_in_range(view, all);
        candidate->too_far = 0;
    }
}

// The GPU moves objects for drawing. The CPU works out only those that it must test, as reading
// them back would stall.
static GpuObject object_now(const Culling *culling, uint32_t index)
{
    const CpuListRequest *request = culling->request;
    const Mover *mover = culling->list->movers ? culling->list->movers[index] : NULL;
    if (!mover || !request->viewpoint->animated)
        return request->layout->objects[index];
    return moved_object(request->layout, index, mover, AT_SECONDS(request->viewpoint->seconds));
}

static uint32_t cull_object(const Culling *culling, Candidate *candidate, uint32_t index)
{
    const Layout *layout = culling->request->layout;
    const GpuView *view = &culling->request->view;
    const uint32_t resting = layout->objects[index].model;
    if (!(object_tier(layout, &layout->objects[index]) & view->tiers))
        return NO_BATCH;
    const bool has_choice = culling->chooses_lods && layout->models[resting].lod_count > 1;
    if (!candidate->test_frustum && !candidate->test_distance && !has_choice &&
        layout->model_twins[resting] == resting)
        return layout->models[resting].first_batch;

    const GpuObject now = object_now(culling, index), *object = &now;
    const GpuModel *model = &layout->models[object->model];
    const Sphere sphere = reference_sphere(layout, view, object);
    if (culling->request->keeps_all)
        return unculled_batch(layout, view, culling->cone, object, sphere);
    if (candidate->test_frustum && !reference_in_frustum(view, sphere))
        return NO_BATCH;
    if (candidate->test_distance && !reference_in_range(view, sphere)) {
        candidate->too_far++;
        return NO_BATCH;
    }
    return has_choice ? reference_batch(layout, view, object, sphere) : model->first_batch;
}

static void cull_candidates(void *context, uint32_t job)
{
    const Culling *culling = context;
    Candidate *candidates = culling->list->candidates;
    const uint32_t end = MIN((job + 1) * GROUPS_A_JOB, count_of(candidates));
    for (uint32_t next = job * GROUPS_A_JOB; next < end; next++) {
        Candidate *candidate = &candidates[next];
        for (uint32_t i = 0; i < candidate->group->object_count; i++)
            candidate->batches[i] =
                cull_object(culling, candidate, candidate->group->first_object + i);
    }
}

static void count_batches(CpuList *list, uint32_t batch_count)
{
    arrsetlen(list->next_slot, batch_count + 1);
    memset(list->next_slot, 0, bytes_of(list->next_slot));
    for (uint32_t next = 0; next < count_of(list->candidates); next++) {
        const Candidate *candidate = &list->candidates[next];
        list->statistics.too_far += candidate->too_far;
        for (uint32_t i = 0; i < candidate->group->object_count; i++)
            list->next_slot[MIN(candidate->batches[i], batch_count)]++; // the last is NO_BATCH's
    }
}

// Turns each batch's count into the start of its range. Returns the number of their triangles.
static uint64_t write_model_commands(CpuList *list, const GpuModel *model, const GpuBatch *batches)
{
    uint64_t triangles = 0;
    for (uint32_t i = model->first_batch; i < model->first_batch + model->lod_count; i++) {
        const DrawElementsCommand command = {batches[i].index_count, list->next_slot[i],
                                             batches[i].first_index, batches[i].base_vertex,
                                             list->statistics.objects};
        if (command.instance_count > 0)
            arrput(list->commands, command);
        list->next_slot[i] = command.base_instance;
        list->statistics.objects += command.instance_count;
        triangles += (uint64_t)command.index_count / 3 * command.instance_count;
    }
    return triangles;
}

static void write_commands(CpuList *list, const Layout *layout)
{
    GpuStatistics *statistics = &list->statistics;
    uint64_t triangles = 0;
    arrsetlen(list->commands, 0);
    for (uint32_t double_sided = 0; double_sided < 2; double_sided++) {
        list->single_sided_count = count_of(list->commands);
        for (uint32_t i = 0; i < count_of(layout->models); i++)
            if ((layout->models[i].flags & MODEL_DOUBLE_SIDED) == double_sided)
                triangles += write_model_commands(list, &layout->models[i], layout->batches);
    }
    statistics->commands = count_of(list->commands);
    statistics->triangles[0] = (uint32_t)triangles;
    statistics->triangles[1] = (uint32_t)(triangles >> 32);
}

static void scatter(CpuList *list)
{
    arrsetlen(list->visible, list->statistics.objects);
    for (uint32_t next = 0; next < count_of(list->candidates); next++) {
        const Candidate *candidate = &list->candidates[next];
        for (uint32_t i = 0, count = candidate->group->object_count; i < count; i++)
            if (candidate->batches[i] != NO_BATCH)
                list->visible[list->next_slot[candidate->batches[i]]++] =
                    candidate->group->first_object + i;
    }
}

static bool any_model_flips(const Layout *layout)
{
    for (uint32_t i = 0; layout->scene->movers && i < count_of(layout->models); i++)
        if (layout->model_twins[i] != i)
            return true;
    return false;
}

bool cpu_list_update(CpuList *list, const CpuListRequest *request)
{
    const Layout *layout = request->layout;
    const GpuView *view = &request->view;
    const bool chooses_lods = count_of(layout->batches) > count_of(layout->models) &&
                              (view->lod_slope > 0 || view->lod_floor > 0);
    const bool is_of_any_view = !chooses_lods && !any_model_flips(layout) &&
                                isinf(view->planes[0].w) && isinf(view->max_distance);
    if (is_of_any_view && list->is_of_any_view)
        return false;
    list->is_of_any_view = is_of_any_view;
    if (request->viewpoint->animated && layout->scene->movers && !list->movers)
        list->movers = find_movers(layout);

    list->statistics = (GpuStatistics){0};
    cull_groups(list, request);
    parallel_for(divide_rounding_up(count_of(list->candidates), GROUPS_A_JOB), cull_candidates,
                 &(Culling){request, list, chooses_lods, view_cone(view)});
    count_batches(list, count_of(layout->batches));
    write_commands(list, layout);
    scatter(list);
    return true;
}
