// A geometry that is new is put into the pools at once, at full detail. When the builder has made
// its levels, those are uploaded beside it, a slice in each frame, and then take its place.
#include <string.h>

#include "lib/layout/cluster/tree.h"
#include "lib/layout/geometry.h"
#include "lib/world/editor.h"
#include "lib/world/whole_levels.h"

enum { UPLOAD_BYTES_A_FRAME = 1 << 21, MOST_INDICES_PACKED_AT_ONCE = 3 * 4096, SLICES = 6 };

// Some of what a packed geometry has for one pool.
typedef struct {
    PoolKind pool;
    const void *data;
    size_t bytes;
} Slice;

static void list_slices(const PackedGeometry *packed, Slice slices[SLICES])
{
    const Slice all[SLICES] = {{POOL_VERTICES, CONTENTS(packed->layout.vertices)},
                               {POOL_INDICES, CONTENTS(packed->layout.indices)},
                               {POOL_INDICES, CONTENTS(packed->clusters.indices)},
                               {POOL_CLUSTERS, CONTENTS(packed->clusters.clusters)},
                               {POOL_NODES, CONTENTS(packed->clusters.nodes)},
                               {POOL_RIGS, CONTENTS(packed->rig)}};
    memcpy(slices, all, sizeof all);
}

static size_t packed_bytes(const PackedGeometry *packed)
{
    Slice slices[SLICES];
    list_slices(packed, slices);
    size_t bytes = 0;
    for (int i = 0; i < SLICES; i++)
        bytes += slices[i].bytes;
    return bytes;
}

// Takes a run of each pool, and makes the packed offsets point there.
static GeometryPlace take_place(Editor *editor, PackedGeometry *packed)
{
    Slice slices[SLICES];
    list_slices(packed, slices);
    GeometryPlace place = {.bounds = packed->bounds,
                           .level_count = count_of(packed->layout.batches)};
    for (int i = 0; i < SLICES; i++)
        place.runs[slices[i].pool].count +=
            (uint32_t)(slices[i].bytes / pool_element_bytes(slices[i].pool));
    for (PoolKind pool = 0; pool < GEOMETRY_POOLS; pool++)
        editor_make_room(editor, pool, place.runs[pool].count);
    for (PoolKind pool = 0; pool < GEOMETRY_POOLS; pool++)
        place.runs[pool] = pool_take(&editor->pools[pool], place.runs[pool].count);

    const Run *runs = place.runs;
    for (uint32_t i = 0; i < place.level_count; i++) {
        place.levels[i] = packed->layout.batches[i];
        place.levels[i].first_index += runs[POOL_INDICES].first;
        place.levels[i].base_vertex = (int32_t)runs[POOL_VERTICES].first;
        place.clusters[i] = packed->clusters.batches[i];
        move_top(&place.clusters[i], runs[POOL_NODES].first, runs[POOL_CLUSTERS].first);
    }
    for (uint32_t i = 0; i < count_of(packed->clusters.nodes); i++)
        move_node(&packed->clusters.nodes[i], runs[POOL_NODES].first, runs[POOL_CLUSTERS].first);
    if (packed->clusters.paged)
        packed->clusters.paged->first_node += runs[POOL_NODES].first;
    for (uint32_t i = 0; i < count_of(packed->clusters.clusters); i++)
        packed->clusters.clusters[i].first_index += runs[POOL_INDICES].first;
    if (packed->rig) {
        GpuRig *rig = (GpuRig *)packed->rig;
        rig->first_vertex = runs[POOL_VERTICES].first;
        rig->influences += runs[POOL_RIGS].first;
        rig->deltas += runs[POOL_RIGS].first;
    }
    return place;
}

static void give_back_place(Editor *editor, GeometryPlace *place)
{
    for (PoolKind pool = 0; pool < GEOMETRY_POOLS; pool++) {
        pool_give_back(&editor->pools[pool], place->runs[pool]);
        place->runs[pool] = (Run){0};
    }
}

// Bytes `from` to `to` of all its slices together, into staging memory that has been reserved.
static void upload_part(Editor *editor, const PackedGeometry *packed, const GeometryPlace *place,
                        uint8_t *staged, size_t from, size_t to)
{
    Slice slices[SLICES];
    list_slices(packed, slices);
    size_t start = 0, filled[GEOMETRY_POOLS] = {0};
    for (const Slice *slice = slices; slice < slices + SLICES; start += slice++->bytes) {
        const size_t first = MAX(from, start), end = MIN(to, start + slice->bytes);
        const size_t offset = place->runs[slice->pool].first * pool_element_bytes(slice->pool) +
                              filled[slice->pool] + (first - start);
        filled[slice->pool] += slice->bytes;
        if (first >= end)
            continue;
        memcpy(staged + (first - from), (const uint8_t *)slice->data + (first - start),
               end - first);
        uploads_commit(&editor->uploads, editor_buffer(editor, slice->pool), offset, end - first);
    }
}

static void replace_place(Editor *editor, uint32_t geometry, GeometryPlace place)
{
    give_back_place(editor, &editor->places[geometry]);
    remove_whole_levels(&editor->renderer->scene, geometry);
    place.serial = ++editor->last_serial;
    editor->places[geometry] = place;
    editor->has_work |= place.awaits_build;
    for (uint32_t i = 0; i < count_of(editor->models); i++)
        if (editor->layout->models[i].geometry == geometry)
            models_mark(editor, i);
}

// Packs and uploads a mesh, which need not be the scene's yet. Nothing uses the result so far.
static GeometryPlace place_now(Editor *editor, const Mesh *mesh, const Shape *built,
                               Geometry winding, uint32_t joint_count)
{
    const bool is_final =
        mesh_deforms(mesh) ||
        (built && !built->paged && count_of(mesh->indices) <= MOST_INDICES_PACKED_AT_ONCE);
    // It is the editor's, so that a failure below does not lose it.
    PackedGeometry *packed = &editor->packing;
    packed_geometry_free(packed);
    pack_one_geometry(packed, mesh, is_final ? built : NULL, winding, joint_count);
    uint8_t *staged = editor_stage(editor, &editor->uploads, packed_bytes(packed));
    GeometryPlace place = take_place(editor, packed);
    upload_part(editor, packed, &place, staged, 0, packed_bytes(packed));
    packed_geometry_free(packed);
    place.awaits_build = !is_final;
    return place;
}

static uint32_t *geometry_entry(Editor *editor, uint32_t mesh, bool mirrored)
{
    return &editor->meshes[mesh].geometries[mirrored];
}

static uint32_t joint_count_of(const Editor *editor, uint32_t mesh)
{
    const Handles *handles = &editor->world->meshes;
    return mesh < count_of(handles->entries) ? handles->entries[mesh].value : 0;
}

uint32_t geometries_find(Editor *editor, uint32_t mesh, bool mirrored)
{
    uint32_t *entry = geometry_entry(editor, mesh, mirrored);
    if (*entry > 0)
        return *entry - 1;
    Layout *layout = editor->layout;
    MeshState *state = &editor->meshes[mesh];
    const Mesh *source = &editor->scene->meshes[mesh];
    reserve_more(editor->places, 1);
    reserve_more(layout->geometries, 1);
    if (mesh_deforms(source) && !state->has_pose_bounds) {
        pose_bounds_build(&state->pose_bounds, source, joint_count_of(editor, mesh));
        state->poses = state->pose_bounds.box;
        state->has_pose_bounds = true;
    }
    const Geometry winding = {.mesh = mesh, mirrored};
    const GeometryPlace place =
        place_now(editor, source, state->is_built ? &layout->shapes[mesh] : NULL, winding,
                  joint_count_of(editor, mesh));

    if (count_of(editor->free_geometries) == 0) {
        arrput(editor->places, (GeometryPlace){0});
        arrput(layout->geometries, winding);
    }
    const uint32_t geometry = count_of(editor->free_geometries) > 0
                                  ? arrpop(editor->free_geometries)
                                  : count_of(editor->places) - 1;
    layout->geometries[geometry] = winding;
    replace_place(editor, geometry, place);
    *entry = geometry + 1;
    return geometry;
}

void geometries_add_mesh(Editor *editor, uint32_t mesh)
{
    reserve_more(editor->layout->shapes, 1);
    reserve_more(editor->meshes, 1);
    while (count_of(editor->meshes) <= mesh) {
        arrput(editor->layout->shapes, (Shape){0});
        arrput(editor->meshes, (MeshState){0});
    }
}

// Its places go back to the pools, and what a build may be reading goes to the builder.
static void retire_mesh(Editor *editor, uint32_t mesh)
{
    streamer_remove(&editor->renderer->scene.streamer, editor->layout->shapes[mesh].paged);
    builder_retire(
        &editor->builder,
        (struct Retired){editor->scene->meshes[mesh], editor->layout->shapes[mesh], {0}});
    editor->scene->meshes[mesh] = (Mesh){0};
    editor->layout->shapes[mesh] = (Shape){0};
    editor->meshes[mesh].is_built = false;
    pose_bounds_free(&editor->meshes[mesh].pose_bounds);
}

void geometries_remove_mesh(Editor *editor, uint32_t mesh)
{
    reserve_more(editor->builder.retired, 1);
    reserve_more(editor->free_geometries, (size_t)2 * WINDINGS);
    models_remove_unused(editor, mesh, NO_MATERIAL);
    for (uint32_t i = 0; i < count_of(editor->places); i++)
        if (editor->layout->geometries[i].mesh == mesh && editor->places[i].level_count > 0) {
            replace_place(editor, i, (GeometryPlace){0});
            arrput(editor->free_geometries, i);
        }
    retire_mesh(editor, mesh);
    editor->meshes[mesh] = (MeshState){0};
}

static void abandon_replacement(Editor *editor)
{
    for (int i = 0; i < WINDINGS; i++)
        give_back_place(editor, &editor->replacements[i]);
    pose_bounds_free(&editor->replacement_bounds);
}

void geometries_replace_mesh(Editor *editor, uint32_t mesh, const Mesh *with, uint32_t joint_count)
{
    MeshState *state = &editor->meshes[mesh];
    abandon_replacement(editor); // of a call that failed
    reserve_more(editor->builder.retired, 1);
    pose_bounds_build(&editor->replacement_bounds, with, joint_count);
    for (int i = 0; i < WINDINGS; i++)
        if (state->geometries[i] > 0)
            editor->replacements[i] =
                place_now(editor, with, NULL, editor->layout->geometries[state->geometries[i] - 1],
                          joint_count);

    retire_mesh(editor, mesh);
    editor->scene->meshes[mesh] = *with;
    state->pose_bounds = editor->replacement_bounds;
    state->poses = state->pose_bounds.box;
    state->has_pose_bounds = true;
    editor->replacement_bounds = (PoseBounds){0};
    for (int i = 0; i < WINDINGS; i++) {
        if (state->geometries[i] > 0)
            replace_place(editor, state->geometries[i] - 1, editor->replacements[i]);
        editor->replacements[i] = (GeometryPlace){0};
    }
}

// Its levels are judged in the material of the first model that shows it.
static BuildTask task_for(const Editor *editor, uint32_t geometry)
{
    const Geometry winding = editor->layout->geometries[geometry];
    BuildTask task = {geometry,
                      editor->places[geometry].serial,
                      winding,
                      editor->scene->meshes[winding.mesh],
                      .material = material_plain(v3(1, 1, 1)),
                      .options = editor->world->options,
                      .borrows_shape = editor->meshes[winding.mesh].is_built};
    if (task.borrows_shape)
        task.shape = editor->layout->shapes[winding.mesh];
    for (uint32_t i = count_of(editor->models); i-- > 0;)
        if (editor->layout->models[i].geometry == geometry && !editor->models[i].is_free)
            task.material = editor->scene->materials[editor->layout->models[i].material];
    if (task.material.maps[MAP_BASE_COLOR].used)
        task.base_color = editor->scene->images[task.material.maps[MAP_BASE_COLOR].image];
    return task;
}

static void start_builder(Editor *editor)
{
    Builder *builder = &editor->builder;
    for (uint32_t mesh = 0; mesh < count_of(editor->meshes); mesh++)
        for (int i = 0; i < WINDINGS; i++) {
            const uint32_t entry = editor->meshes[mesh].geometries[i];
            if (entry == 0 || !editor->places[entry - 1].awaits_build)
                continue;
            arrput(builder->tasks, task_for(editor, entry - 1));
            if (!editor->meshes[mesh].is_built) // its other windings wait for that shape
                break;
        }
    editor->has_work = count_of(builder->tasks) > 0;
    if (editor->has_work)
        builder_run(builder);
}

// Pages that all fit are waited for, so that the mesh does not turn coarse in the meantime.
static bool has_its_pages(Editor *editor, BuildTask *task, bool wait)
{
    Streamer *streamer = &editor->renderer->scene.streamer;
    if (!task->packed.clusters.paged)
        return true;
    if (!editor->arriving_has_pages)
        streamer_add(streamer, *task->packed.clusters.paged);
    const bool had_an_update = editor->arriving_has_pages;
    editor->arriving_has_pages = true;
    return wait || (had_an_update && !streamer_is_filling(streamer));
}

// Goes on uploading the builder's last task, within the budget. True when that is over.
static bool deliver(Editor *editor, BuildTask *task, size_t *budget, bool wait)
{
    GeometryPlace *old = &editor->places[task->geometry];
    if (old->serial != task->serial || !task->succeeded) {
        old->awaits_build &= old->serial != task->serial; // with no memory it stays at full detail
        if (editor->arriving_has_pages)
            streamer_remove(&editor->renderer->scene.streamer, task->shape.paged);
        give_back_place(editor, &editor->arriving);
        return true;
    }
    const size_t bytes = packed_bytes(&task->packed);
    const size_t end = editor->arrived_bytes + MIN(bytes - editor->arrived_bytes, *budget);
    uint8_t *staged = editor_stage(editor, &editor->uploads, end - editor->arrived_bytes);
    if (editor->arriving.level_count == 0)
        editor->arriving = take_place(editor, &task->packed);
    upload_part(editor, &task->packed, &editor->arriving, staged, editor->arrived_bytes, end);
    *budget -= end - editor->arrived_bytes;
    editor->arrived_bytes = end;
    if (end < bytes || !has_its_pages(editor, task, wait))
        return false;
    if (!task->borrows_shape) {
        editor->layout->shapes[task->winding.mesh] = task->shape;
        editor->meshes[task->winding.mesh].is_built = task->borrows_shape = true;
    }
    replace_place(editor, task->geometry, editor->arriving);
    return true;
}

void geometries_advance(Editor *editor, bool wait)
{
    Builder *builder = &editor->builder;
    size_t budget = wait ? SIZE_MAX : UPLOAD_BYTES_A_FRAME;
    while (editor->has_work && builder_join(builder, wait)) {
        for (; count_of(builder->tasks) > 0;
             arrsetlen(builder->tasks, count_of(builder->tasks) - 1)) {
            if (budget == 0 || !deliver(editor, &arrlast(builder->tasks), &budget, wait))
                return;
            build_task_free(&arrlast(builder->tasks));
            editor->arriving = (GeometryPlace){0};
            editor->arrived_bytes = 0;
            editor->arriving_has_pages = false;
            editor->renderer->edits++;
        }
        start_builder(editor);
    }
}

// The first layout's vertices are shared by a mesh's geometries, which all go together, so one of
// them holds the run. Its clusters and rigs are never handed out again.
static void adopt_geometry(Editor *editor, const GpuModel *model, uint32_t *vertex_holders)
{
    const Layout *layout = editor->layout;
    const Geometry *geometry = &layout->geometries[model->geometry];
    GeometryPlace *place = &editor->places[model->geometry];
    place->level_count = model->lod_count;
    place->bounds = layout->shapes[geometry->mesh].bounds;
    place->is_animated = mesh_deforms(&editor->scene->meshes[geometry->mesh]);
    place->runs[POOL_INDICES] =
        (Run){geometry->first_index, (uint32_t)whole_index_count(&layout->shapes[geometry->mesh])};
    const GpuBatchClusters *clusters = editor->renderer->scene.clusters_of_batches;
    for (uint32_t i = 0; i < model->lod_count; i++) {
        place->levels[i] = layout->batches[model->first_batch + i];
        place->clusters[i] = clusters ? clusters[model->first_batch + i] : (GpuBatchClusters){0};
    }
    if (!vertex_holders[geometry->mesh])
        vertex_holders[geometry->mesh] = model->geometry + 1;
    Run *vertices = &editor->places[vertex_holders[geometry->mesh] - 1].runs[POOL_VERTICES];
    const uint32_t count = count_of(layout->shapes[geometry->mesh].chain.vertices);
    *vertices = (Run){geometry->base_vertex, count};
    if (!place->is_animated)
        *geometry_entry(editor, geometry->mesh, geometry->mirrored) = model->geometry + 1;
}

void geometries_adopt(Editor *editor)
{
    const Layout *layout = editor->layout;
    for (uint32_t i = 0; i < count_of(layout->shapes); i++)
        arrput(editor->meshes, ((MeshState){.is_built = true}));
    for (uint32_t i = 0; i < count_of(layout->geometries); i++)
        arrput(editor->places, (GeometryPlace){0});
    pool_expect(&editor->pools[POOL_VERTICES], count_of(layout->geometries));
    pool_expect(&editor->pools[POOL_INDICES], count_of(layout->geometries));
    uint32_t *vertex_holders = allocate(count_of(layout->shapes), sizeof *vertex_holders);
    for (uint32_t i = 0; i < count_of(layout->models); i++)
        if (editor->places[layout->models[i].geometry].level_count == 0)
            adopt_geometry(editor, &layout->models[i], vertex_holders);
    free(vertex_holders);
}

void geometries_destroy(Editor *editor)
{
    if (editor->arriving_has_pages)
        streamer_remove(&editor->renderer->scene.streamer,
                        arrlast(editor->builder.tasks).shape.paged);
    builder_destroy(&editor->builder);
    for (uint32_t i = 0; i < count_of(editor->meshes); i++)
        pose_bounds_free(&editor->meshes[i].pose_bounds);
    pose_bounds_free(&editor->replacement_bounds);
    packed_geometry_free(&editor->packing);
    arrfree(editor->meshes);
    arrfree(editor->places);
    arrfree(editor->free_geometries);
}
