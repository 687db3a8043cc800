#include "lib/layout/batches.h"

#include <string.h>

typedef struct {
    uint32_t mesh, winding;
} GeometryKey;

typedef struct {
    GeometryKey geometry;
    uint32_t material, clip, casts_no_shadow;
} ModelKey;

typedef struct {
    struct {
        GeometryKey key;
    } * geometries; // stb_ds hash sets, which keep their entries in the order of insertion
    struct {
        ModelKey key;
    } * models;
} KnownKeys;

static ModelKey key_of(const Scene *scene, const Motion *motion, uint32_t index)
{
    const Object *object = &scene->objects[index];
    return (ModelKey){{object->mesh, motion_winding(motion, index)},
                      object->material,
                      motion_deforming_clip(motion, index),
                      object->casts_no_shadow};
}

static uint32_t find_geometry(Layout *layout, KnownKeys *known, GeometryKey key)
{
    key.winding &= WINDING_MIRRORED;
    if (hmgeti(known->geometries, key) < 0) {
        hmputs(known->geometries, (typeof(*known->geometries)){key});
        arrput(layout->geometries,
               ((Geometry){.mesh = key.mesh, .mirrored = key.winding & WINDING_MIRRORED}));
    }
    return (uint32_t)hmgeti(known->geometries, key);
}

static uint32_t find_model(Layout *layout, KnownKeys *known, ModelKey key)
{
    const ptrdiff_t found = hmgeti(known->models, key);
    if (found >= 0)
        return (uint32_t)found;
    hmputs(known->models, (typeof(*known->models)){key});
    const uint32_t geometry = find_geometry(layout, known, key.geometry);
    const uint32_t rig = count_of(layout->models) * (uint32_t)(sizeof(GpuRig) / sizeof(uint32_t));
    const Material *material = &layout->scene->materials[key.material];
    arrput(layout->models,
           ((GpuModel){.material = key.material,
                       .geometry = geometry,
                       .tier = tier_of(material, key.casts_no_shadow),
                       .casts_no_shadow = key.casts_no_shadow,
                       .flags = model_flags(&layout->scene->meshes[key.geometry.mesh], material),
                       .rig = rig}));
    arrput(layout->model_clips, key.clip);
    const uint32_t model = count_of(layout->models) - 1;
    arrput(layout->model_twins, model);
    if (key.geometry.winding & WINDING_FLIPS) {
        key.geometry.winding ^= WINDING_MIRRORED;
        const uint32_t twin = find_model(layout, known, key);
        layout->model_twins[model] = twin;
    }
    return model;
}

uint32_t *assign_models(Layout *layout, const Motion *motion)
{
    const uint32_t count = count_of(layout->scene->objects);
    uint32_t *models = allocate(count, sizeof *models);
    KnownKeys known = {0};
    ModelKey previous = {0};
    for (uint32_t i = 0; i < count; i++) {
        const ModelKey key = key_of(layout->scene, motion, i);
        const bool repeats = i > 0 && memcmp(&key, &previous, sizeof key) == 0; // as instances do
        models[i] = repeats ? models[i - 1] : find_model(layout, &known, key);
        layout->models[models[i]].object_count++;
        if (key.geometry.winding & WINDING_FLIPS) // either may have to hold it
            layout->models[layout->model_twins[models[i]]].object_count++;
        previous = key;
    }
    hmfree(known.geometries);
    hmfree(known.models);
    return models;
}

void add_batches(Layout *layout, GpuModel *model)
{
    const Geometry *geometry = &layout->geometries[model->geometry];
    const Shape *shape = &layout->shapes[geometry->mesh];
    const LodChain *chain = &shape->chain;
    model->first_batch = count_of(layout->batches);
    model->lod_count = chain->level_count;

    GpuBatch batch = {.first_index = geometry->first_index,
                      .base_vertex = (int32_t)geometry->base_vertex};
    for (uint32_t level = 0; level < chain->level_count; level++) {
        batch.first_index += level > shape->first_whole_level ? batch.index_count : 0;
        batch.index_count = chain->levels[MAX(level, shape->first_whole_level)].index_count;
        batch.error = chain->levels[level].error;
        arrput(layout->batches, batch);
    }
}

void make_batches(Layout *layout, const Motion *motion)
{
    const Scene *scene = layout->scene;
    for (uint32_t i = 0; i < count_of(layout->models); i++) {
        GpuModel *model = &layout->models[i];
        const uint32_t mesh = layout->geometries[model->geometry].mesh;
        const Bounds bounds =
            mesh_deforms(&scene->meshes[mesh])
                ? deformed_bounds(motion, &scene->meshes[mesh], layout->model_clips[i])
                : layout->shapes[mesh].bounds;
        const float slack = bounds.stretch * lod_slack(&scene->meshes[mesh]);
        model->center = bounds.center;
        model->extent = glms_vec3_adds(bounds.extent, slack);
        model->radius = bounds.radius + slack;
        add_batches(layout, model);
    }
}
