#include "lib/layout/objects.h"

#include <string.h>

#include "base/parallel.h"
#include "lib/layout/dispatch.h"
#include "lib/layout/spatial_order.h"

enum { GROUPS_A_JOB = 256 };

typedef struct {
    Layout *layout;
    const uint32_t *object_models;
    const Motion *motion;
    Site *sites; // in the order that the objects get
} Packing;

static Reach reach_of(const Packing *packing, uint32_t object)
{
    const GpuModel *model = &packing->layout->models[packing->object_models[object]];
    return motion_reach(packing->motion, object, model->center, model->radius);
}

static void locate_sites(void *context, uint32_t first, uint32_t end)
{
    const Packing *packing = context;
    for (uint32_t i = first; i < end; i++)
        packing->sites[i].position = reach_of(packing, packing->sites[i].index).center;
}

static GpuObject pack_object(const Packing *packing, uint32_t index, float scale)
{
    const Object *source = &packing->layout->scene->objects[index];
    GpuObject object = {.model = packing->object_models[index],
                        .material = source->material,
                        .scale = scale,
                        .pose = motion_pose(packing->motion, index)};
    memcpy(object.rows, source->transform.rows, sizeof object.rows);
    return object;
}

// Writes the group's objects, and a sphere around all of theirs.
static void pack_group(const Packing *packing, GpuGroup *group)
{
    Reach reaches[WORK_GROUP_SIZE];
    Box box = box_empty();
    const uint32_t count = group->object_count;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t slot = group->first_object + i, index = packing->sites[slot].index;
        reaches[i] = reach_of(packing, index);
        packing->layout->objects[slot] = pack_object(packing, index, reaches[i].scale);
        packing->layout->scene_objects[slot] = index;
        box = box_with(box, reaches[i].center);
    }
    group->center = box_center(box);
    for (uint32_t i = 0; i < count; i++) {
        const float distance = glms_vec3_distance(reaches[i].center, group->center);
        group->radius = MAX(group->radius, (distance + reaches[i].radius) * 1.0001f);
    }
}

static void pack_groups(void *context, uint32_t run)
{
    const Packing *packing = context;
    GpuGroup *groups = packing->layout->groups;
    for (uint32_t i = run * GROUPS_A_JOB; i < MIN((run + 1) * GROUPS_A_JOB, count_of(groups)); i++)
        pack_group(packing, &groups[i]);
}

// Lists the objects tier by tier, and cuts each tier into groups, so that a view skips whole
// groups.
static void order_sites(Packing *packing)
{
    Layout *layout = packing->layout;
    const uint32_t count = count_of(layout->scene->objects);
    uint32_t next = 0, ends[TIERS_ALL + 1];
    for (uint32_t tier = 1; tier <= TIERS_ALL; tier *= 2) {
        const uint32_t start = next;
        for (uint32_t i = 0; i < count && next < count; i++)
            if (layout->models[packing->object_models[i]].tier == tier)
                packing->sites[next++].index = i;
        *tier_count(&layout->tier_counts, tier) += next - start;
        ends[tier] = next;
    }
    parallel_slices(count, locate_sites, packing);

    for (uint32_t tier = 1, first = 0; tier <= TIERS_ALL; tier *= 2) {
        const uint32_t end = ends[tier];
        spatial_order(&packing->sites[first], end - first, WORK_GROUP_SIZE);
        for (uint32_t size; first < end; first += size) {
            size = MIN(WORK_GROUP_SIZE, end - first);
            arrput(layout->groups, ((GpuGroup){.first_object = first, size, size, tier}));
        }
    }
}

void pack_objects(Layout *layout, const uint32_t *object_models, const Motion *motion)
{
    const uint32_t count = count_of(layout->scene->objects);
    Packing packing = {layout, object_models, motion, allocate(count, sizeof(Site))};
    order_sites(&packing);

    arrsetlen(layout->objects, count);
    arrsetlen(layout->scene_objects, count);
    parallel_for(divide_rounding_up(count_of(layout->groups), GROUPS_A_JOB), pack_groups, &packing);
    free(packing.sites);

    layout->bounds = box_empty();
    for (uint32_t i = 0; i < count_of(layout->groups); i++) {
        const GpuGroup *group = &layout->groups[i];
        layout->bounds =
            box_union(layout->bounds, (Box){glms_vec3_subs(group->center, group->radius),
                                            glms_vec3_adds(group->center, group->radius)});
    }
}
