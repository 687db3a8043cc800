// A model pairs a geometry with a material, and has a batch for each level. It is made when an
// object first asks for that pair, and lasts until its mesh or its material goes. Objects hold only
// its index, so new levels, bounds or blending cost nothing for each object.
#include <string.h>

#include "lib/layout/cluster/gain.h"
#include "lib/world/editor.h"

void models_mark(Editor *editor, uint32_t model)
{
    editor->models[model].is_stale = editor->has_stale_models = true;
}

static void set_bounds(Editor *editor, GpuModel *model)
{
    const GeometryPlace *place = &editor->places[model->geometry];
    const uint32_t mesh = editor->layout->geometries[model->geometry].mesh;
    if (!place->is_animated) { // whose bounds hold its whole animation, and stay
        const Bounds bounds = mesh_deforms(&editor->scene->meshes[mesh])
                                  ? bounds_of_box(editor->meshes[mesh].poses)
                                  : place->bounds;
        model->center = bounds.center;
        model->extent = bounds.extent;
        model->radius = bounds.radius;
        model->rig = place->runs[POOL_RIGS].count > 0 ? place->runs[POOL_RIGS].first
                                                      : editor->renderer->scene.animation.rigid_rig;
    }
    editor->largest_reach = fmaxf(editor->largest_reach, model_reach(model));
}

uint32_t models_find(Editor *editor, ModelKey key)
{
    const ptrdiff_t found = hmgeti(editor->model_of, key);
    if (found >= 0)
        return editor->model_of[found].value;
    Layout *layout = editor->layout;
    const Material *material = &editor->scene->materials[key.material];
    const uint32_t geometry = geometries_find(editor, key.mesh, key.mirrored);
    reserve_more(editor->models, 1);
    reserve_more(layout->models, 1);
    reserve_more(layout->model_clips, 1);
    reserve_more(layout->model_twins, 1);
    const bool is_new = count_of(editor->free_models) == 0;
    const uint32_t model = is_new ? count_of(layout->models) : arrlast(editor->free_models);
    editor_grow(editor, editor->renderer->scene.models, (model + 1) * sizeof(GpuModel));
    hmput(editor->model_of, key, model);

    if (is_new) {
        arraddnptr(editor->models, 1);
        arraddnptr(layout->models, 1);
        arrput(layout->model_clips, 0);
        arrput(layout->model_twins, model);
    } else {
        arrsetlen(editor->free_models, count_of(editor->free_models) - 1);
    }
    editor->models[model] = (ModelState){.key = key};
    layout->models[model] = (GpuModel){.material = key.material,
                                       .geometry = geometry,
                                       .tier = tier_of(material, key.casts_no_shadow),
                                       .casts_no_shadow = key.casts_no_shadow};
    if (mesh_deforms(&editor->scene->meshes[key.mesh]))
        editor->renderer->scene.features |= USES_DEFORMED;
    set_bounds(editor, &layout->models[model]);
    models_mark(editor, model);
    return model;
}

void models_count(Editor *editor, uint32_t model, int32_t objects, int32_t shown)
{
    GpuModel *models = editor->layout->models;
    const uint32_t twin = editor->layout->model_twins[model];
    models[model].object_count += (uint32_t)objects;
    if (twin != model)
        models[twin].object_count += (uint32_t)objects;
    editor->models[model].shown += (uint32_t)shown;
    *tier_count(&editor->layout->tier_counts, models[model].tier) += (uint32_t)shown;
    editor->counts_changed = true;
}

static bool pairs(const Editor *editor, uint32_t model, uint32_t mesh, uint32_t material)
{
    const ModelState *state = &editor->models[model];
    return !state->is_free && (state->key.mesh == mesh || state->key.material == material);
}

ModelUsage models_usage(Editor *editor, uint32_t mesh, uint32_t material)
{
    objects_count_removed(editor);
    ModelUsage usage = UNUSED;
    for (uint32_t i = 0; i < count_of(editor->models); i++) {
        const GpuModel *model = &editor->layout->models[i];
        if (pairs(editor, i, mesh, material) && model->object_count > 0)
            usage = MAX(usage,
                        editor->places[model->geometry].is_animated ? USED_BY_ANIMATED_SKIN : USED);
    }
    return usage;
}

void models_remove_unused(Editor *editor, uint32_t mesh, uint32_t material)
{
    objects_count_removed(editor);
    reserve_more(editor->free_models, count_of(editor->models));
    for (uint32_t i = 0; i < count_of(editor->models); i++) {
        GpuModel *model = &editor->layout->models[i];
        if (!pairs(editor, i, mesh, material) || model->object_count > 0)
            continue;
        const ptrdiff_t found = hmgeti(editor->model_of, editor->models[i].key);
        if (found >= 0 && editor->model_of[found].value == i)
            (void)hmdel(editor->model_of, editor->models[i].key);
        pool_give_back(&editor->pools[POOL_BATCHES], (Run){model->first_batch, model->lod_count});
        *model = (GpuModel){0};
        editor->layout->model_twins[i] = i;
        editor->models[i] = (ModelState){.is_free = true};
        arrput(editor->free_models, i);
    }
}

void models_change_material(Editor *editor, uint32_t material, const Material *to)
{
    const Material *from = &editor->scene->materials[material];
    if (from->double_sided == to->double_sided && from->alpha_mode == to->alpha_mode &&
        tier_of(from, false) == tier_of(to, false))
        return;
    models_remove_unused(editor, NO_MESH, material);
    for (uint32_t i = 0; i < count_of(editor->models); i++) {
        if (!pairs(editor, i, NO_MESH, material))
            continue;
        const ModelState *state = &editor->models[i];
        GpuModel *model = &editor->layout->models[i];
        *tier_count(&editor->layout->tier_counts, model->tier) -= state->shown;
        model->tier = tier_of(to, state->key.casts_no_shadow);
        *tier_count(&editor->layout->tier_counts, model->tier) += state->shown;
        models_mark(editor, i);
    }
}

static void refresh(Editor *editor, uint32_t index)
{
    Layout *layout = editor->layout;
    GpuScene *scene = &editor->renderer->scene;
    GpuModel *model = &layout->models[index];
    const GeometryPlace *place = &editor->places[model->geometry];
    Pool *pool = &editor->pools[POOL_BATCHES];
    const uint32_t count = place->level_count, most = pool->end + count;
    editor_make_room(editor, POOL_BATCHES, count);
    editor_grow(editor, scene->batch_clusters, most * sizeof(GpuBatchClusters));
    reserve_more(layout->batches, most);
    reserve_more(scene->clusters_of_batches, most);
    if (count != model->lod_count) {
        const Run old = {model->first_batch, model->lod_count};
        model->first_batch = pool_take(pool, count).first;
        model->lod_count = count;
        pool_give_back(pool, old);
    }
    while (count_of(layout->batches) < pool->end)
        arrput(layout->batches, (GpuBatch){0});
    while (count_of(scene->clusters_of_batches) < pool->end)
        arrput(scene->clusters_of_batches, (GpuBatchClusters){0});

    GpuBatch *batches = &layout->batches[model->first_batch];
    GpuBatchClusters *clusters = &scene->clusters_of_batches[model->first_batch];
    for (uint32_t level = 0; level < count; level++) {
        batches[level] = place->levels[level];
        clusters[level] = place->clusters[level];
        weigh_batch(layout, model, level, &clusters[level]);
    }
    scene->may_lack_whole_levels |= model_cut_levels(layout, model) > 0;
    model->flags = model_flags(&editor->scene->meshes[layout->geometries[model->geometry].mesh],
                               &editor->scene->materials[model->material]);
    set_bounds(editor, model);
    editor_upload(editor, scene->batches, model->first_batch * sizeof *batches, batches,
                  count * sizeof *batches);
    editor_upload(editor, scene->batch_clusters, model->first_batch * sizeof *clusters, clusters,
                  count * sizeof *clusters);
    editor_upload(editor, scene->models, index * sizeof *model, model, sizeof *model);
}

static void update_cluster_limits(Editor *editor)
{
    gpu_scene_size_lists(&editor->renderer->scene, editor->gpu, editor->layout);
    editor->renderer->cluster_gain = cluster_gain(editor->layout);
}

void models_flush(Editor *editor)
{
    for (uint32_t i = 0; editor->has_stale_models && i < count_of(editor->models); i++) {
        ModelState *state = &editor->models[i];
        if (!state->is_stale || state->is_free)
            continue;
        editor->renderer->pending.refits_all |= editor->layout->models[i].lod_count > 0;
        refresh(editor, i);
        state->is_stale = false;
    }
    if (editor->has_stale_models || editor->counts_changed)
        update_cluster_limits(editor);
    editor->has_stale_models = editor->counts_changed = false;
}

void models_adopt(Editor *editor)
{
    Layout *layout = editor->layout;
    pool_expect(&editor->pools[POOL_BATCHES], count_of(layout->models));
    for (uint32_t i = 0; i < count_of(layout->models); i++) {
        GpuModel *model = &layout->models[i];
        const Geometry *geometry = &layout->geometries[model->geometry];
        const ModelKey key =
            model_key(geometry->mesh, model->material, geometry->mirrored, model->casts_no_shadow);
        arrput(editor->models, ((ModelState){.key = key}));
        if (layout->model_twins[i] == i && !editor->places[model->geometry].is_animated)
            hmput(editor->model_of, key, i);
        editor->largest_reach = fmaxf(editor->largest_reach, model_reach(model));
    }
    for (uint32_t i = 0; i < count_of(layout->objects); i++)
        editor->models[layout->objects[i].model].shown++;
}
