#include "lib/passes/edits.h"

#include "lib/passes/sort.h"

static void apply_list(Gpu *gpu, const GpuScene *scene, Buffer *list, uint32_t count,
                       uint32_t words, Buffer *slots)
{
    if (count == 0)
        return;
    Pass pass = {.shaders = {"edits/find_latest.comp"},
                 .reads = {list},
                 .writes = {slots, scene->objects, scene->groups, scene->last_places},
                 .parameters = {count, words, scene->update},
                 .groups = per_item(count)};
    run_pass(gpu, &pass);
    pass.shaders[0] = "edits/apply.comp";
    run_pass(gpu, &pass);
}

static void assign_members(Gpu *gpu, const GpuScene *scene, Buffer *slots, Buffer *survivors,
                           bool are_sorted)
{
    run_pass(gpu, &(Pass){.shaders = {"edits/regroup.comp"},
                          .reads = {scene->groups, survivors},
                          .writes = {scene->members, slots},
                          .parameters = {scene->group_count, are_sorted},
                          .groups = dispatch_for(scene->group_count, 1)});
}

void apply_edits(Gpu *gpu, const GpuScene *scene, const Edits *edits, const Lists *lists)
{
    gpu_time_as(gpu, PASS_ANIMATE);
    if (edits->has_new_groups)
        assign_members(gpu, scene, edits->slots, lists->survivors, false);
    apply_list(gpu, scene, edits->moves, edits->move_count, MOVE_WORDS, edits->slots);
    apply_list(gpu, scene, edits->changes, edits->change_count, CHANGE_WORDS, edits->slots);
}

void update_groups(Gpu *gpu, const GpuScene *scene, const View *view, const Edits *edits,
                   bool has_animated, const Lists *lists)
{
    if (edits->regroups) {
        run_pass(gpu, &(Pass){.shaders = {"edits/sort_keys.comp"},
                              .reads = {SCENE_BLOCKS(scene, view), edits->sort_space},
                              .writes = {LIST_BLOCKS(lists)},
                              .parameters = {scene->object_count},
                              .groups = per_item(scene->object_count)});
        sort_survivors(gpu, lists, scene->object_count, 32);
        assign_members(gpu, scene, edits->slots, lists->survivors, true);
    }
    const bool all = edits->regroups || edits->refits_all || has_animated;
    if (all || edits->move_count + edits->change_count > 0)
        run_pass(gpu, &(Pass){.shaders = {"edits/refit_groups.comp"},
                              .reads = {SCENE_BLOCKS(scene, view), scene->members},
                              .writes = {scene->groups},
                              .parameters = {scene->group_count, all},
                              .groups = dispatch_for(scene->group_count, 1)});
}
