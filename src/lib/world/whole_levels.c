#include "lib/world/whole_levels.h"

#include "lib/layout/geometry.h"

// At the end of its pool, so that the vertices lie past their geometry's base vertex.
static Run append(GpuScene *scene, Gpu *gpu, PoolKind kind, const void *data, uint32_t count)
{
    const size_t size = pool_element_bytes(kind);
    Pool *pool = &scene->pools[kind];
    if ((uint64_t)pool->end + count > INT32_MAX)
        gl_fail_for_memory(gpu->gl);
    else
        buffer_grow(gpu, pool_buffer(scene, kind), ((size_t)pool->end + count) * size);
    if (gl_has_fault(gpu->gl))
        return (Run){0};
    buffer_write(gpu, pool_buffer(scene, kind), pool->end * size, data, count * size);
    return pool_append(pool, count);
}

static WholeLevels upload(GpuScene *scene, Gpu *gpu, const Geometry *geometry, const Shape *shape,
                          uint32_t base_vertex)
{
    Shape whole;
    if (!shape_unpaged(shape, &whole)) {
        gl_fail(gpu->gl, &(Error){UNREADABLE_PAGE});
        return (WholeLevels){0};
    }
    const uint32_t vertex_count = count_of(whole.chain.vertices);
    GpuVertex *vertices = allocate(vertex_count, sizeof *vertices);
    pack_vertices(whole.chain.vertices, vertex_count, vertices);
    WholeLevels added = {.vertices = append(scene, gpu, POOL_VERTICES, vertices, vertex_count)};
    free(vertices);

    const uint32_t index_count = whole.chain.levels[shape->first_whole_level].first_index;
    uint32_t *indices = allocate(index_count, sizeof *indices);
    geometry_wind(geometry, whole.chain.indices, index_count, indices);
    for (uint32_t i = 0; i < index_count; i++)
        indices[i] += added.vertices.first - base_vertex;
    added.indices = append(scene, gpu, POOL_INDICES, indices, index_count);
    free(indices);
    shape_free(&whole);
    return added;
}

// False after a fault.
static bool add_to_model(GpuScene *scene, Gpu *gpu, const Layout *layout, const GpuModel *model)
{
    const Geometry *geometry = &layout->geometries[model->geometry];
    const Shape *shape = &layout->shapes[geometry->mesh];
    GpuBatch *batches = &layout->batches[model->first_batch];
    WholeLevels *added = &scene->whole_levels[model->geometry];
    if (added->indices.count == 0) {
        remove_whole_levels(scene, model->geometry); // what a fault may have left
        *added = upload(scene, gpu, geometry, shape, (uint32_t)batches->base_vertex);
    }
    if (added->indices.count == 0)
        return false;
    for (uint32_t level = 0, first = added->indices.first; level < shape->first_whole_level;
         first += batches[level++].index_count) {
        batches[level].first_index = first;
        batches[level].index_count = shape->chain.levels[level].index_count;
    }
    buffer_write(gpu, scene->batches, model->first_batch * sizeof *batches, batches,
                 shape->first_whole_level * sizeof *batches);
    return true;
}

void add_whole_levels(GpuScene *scene, Gpu *gpu, const Layout *layout)
{
    if (!scene->may_lack_whole_levels)
        return;
    gpu_scene_add_clusters(scene, gpu, layout); // whose indices must follow the layout's
    while (count_of(scene->whole_levels) < count_of(layout->geometries))
        arrput(scene->whole_levels, (WholeLevels){0});
    bool ok = true;
    for (uint32_t i = 0; ok && i < count_of(layout->models); i++)
        if (model_cut_levels(layout, &layout->models[i]) > 0)
            ok = add_to_model(scene, gpu, layout, &layout->models[i]);
    scene->may_lack_whole_levels = !ok;
    gpu_scene_attach_meshes(scene);
    gpu_scene_size_lists(scene, gpu, layout); // the buffers may no longer fit a storage block
}

void remove_whole_levels(GpuScene *scene, uint32_t geometry)
{
    if (geometry >= count_of(scene->whole_levels))
        return;
    pool_give_back(&scene->pools[POOL_VERTICES], scene->whole_levels[geometry].vertices);
    pool_give_back(&scene->pools[POOL_INDICES], scene->whole_levels[geometry].indices);
    scene->whole_levels[geometry] = (WholeLevels){0};
}

void forget_whole_levels(GpuScene *scene, const Layout *layout)
{
    for (uint32_t i = 0; i < count_of(layout->models); i++) {
        GpuBatch *batches = &layout->batches[layout->models[i].first_batch];
        const uint32_t cuts = model_cut_levels(layout, &layout->models[i]);
        for (uint32_t level = 0; level < cuts; level++) {
            batches[level].first_index = batches[cuts].first_index;
            batches[level].index_count = batches[cuts].index_count;
        }
        scene->may_lack_whole_levels |= cuts > 0;
    }
}
