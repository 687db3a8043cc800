#include "lib/world/editor.h"

#include <string.h>

enum { MOST_HEADROOM = 1 << 28 };

void editor_grow(Editor *editor, Buffer *buffer, size_t bytes)
{
    if (buffer->bytes > 0 && buffer->bytes >= bytes)
        return;
    buffer_grow(editor->gpu, buffer, bytes);
    gpu_scene_attach_meshes(&editor->renderer->scene);
    world_check_gpu(editor->world);
}

// A driver takes milliseconds to allocate, however little it is. So a pool starts with room for
// some large meshes, and then grows by half.
static size_t with_headroom(const Gpu *gpu, PoolKind kind, size_t bytes)
{
    static const size_t LEAST[POOL_COUNT] = {16 << 20, 32 << 20, 4 << 20, 1 << 20};
    const size_t roomy = bytes + MAX(LEAST[kind], MIN(bytes / 2, MOST_HEADROOM));
    return MAX(bytes, MIN(roomy, gpu->gl->can.storage_block_bytes) / 64 * 64);
}

void editor_make_room(Editor *editor, PoolKind kind, uint32_t count)
{
    Pool *pool = &editor->pools[kind];
    const uint64_t end = pool_peek(pool, count) + count;
    if (end > INT32_MAX)
        world_fail(editor->world, OD_ERROR_OUT_OF_MEMORY, "the %s would number over %d",
                   editor_buffer(editor, kind)->desc.label, INT32_MAX);
    const size_t bytes = end * pool_element_bytes(kind);
    if (bytes >= editor_buffer(editor, kind)->bytes)
        editor_grow(editor, editor_buffer(editor, kind), with_headroom(editor->gpu, kind, bytes));
    reserve_more(pool->holes, (size_t)pool->taken + 1);
}

void *editor_stage(Editor *editor, Uploads *uploads, size_t bytes)
{
    void *memory = uploads_reserve(uploads, editor->gpu, bytes);
    if (!memory)
        world_check_gpu(editor->world);
    return memory;
}

void editor_upload(Editor *editor, Buffer *buffer, size_t offset, const void *data, size_t bytes)
{
    if (bytes == 0)
        return;
    memcpy(editor_stage(editor, &editor->uploads, bytes), data, bytes);
    uploads_commit(&editor->uploads, buffer, offset, bytes);
}

// All that the first layout may have left out, and the buffers of the edits themselves.
static void complete_buffers(OdWorld *world)
{
    Renderer *r = world->renderer;
    Gpu *gpu = &r->gpu;
    gpu_animation_upload(&r->scene.animation, gpu, world->layout);
    gpu_animation_add_poses(&r->scene.animation, gpu, world->layout);
    gpu_scene_add_clusters(&r->scene, gpu, world->layout);
    if (!r->pending.slots)
        r->pending = (Edits){.moves = buffer_create(gpu, "Edits", "moves of one frame", 0),
                             .changes = buffer_create(gpu, "Edits", "changes of one frame", 0),
                             .slots = buffer_create(gpu, "Slots", "objects' slots", 0),
                             .sort_space = uniforms_create(gpu, "SortSpaceBlock"),
                             .has_new_groups = true};
    buffer_reserve(gpu, r->pending.slots, r->scene.object_count * sizeof(GpuSlot));
    world_check_gpu(world);
}

static void adopt(void *context)
{
    Editor *editor = context;
    for (PoolKind kind = POOL_RIGS; kind < POOL_COUNT; kind++)
        editor->pools[kind].end =
            (uint32_t)(editor_buffer(editor, kind)->bytes / pool_element_bytes(kind));
    editor->pools[POOL_BATCHES].end = count_of(editor->layout->batches);
    geometries_adopt(editor);
    models_adopt(editor);
}

void editor_create(OdWorld *world)
{
    complete_buffers(world);
    Editor *editor = allocate(1, sizeof *editor);
    *editor = (Editor){world,         world->renderer,       &world->renderer->gpu,
                       world->layout, .scene = world->scene, .pools = world->renderer->scene.pools};
    const double missing_bytes = escape_caught(adopt, editor);
    if (missing_bytes > 0) {
        editor_destroy(editor);
        escape_now(missing_bytes);
    }
    Layout *layout = world->layout;
    const uint32_t groups = count_of(layout->groups);
    for (; editor->sample_count < MIN(groups, SAMPLED_PLACES); editor->sample_count++)
        editor->sampled_places[editor->sample_count] =
            layout->groups[(uint64_t)editor->sample_count * groups / MIN(groups, SAMPLED_PLACES)]
                .center;
    for (uint32_t i = 0; i < groups; i++) {
        layout->groups[i].radius = INFINITY;
        layout->groups[i].tiers = TIERS_ALL;
    }
    world->editor = editor;
    for (PoolKind kind = 0; kind < POOL_RIGS; kind++)
        editor_make_room(editor, kind, 0);
    editor_stage(editor, &editor->uploads, 0);
}

void editor_destroy(Editor *editor)
{
    if (!editor)
        return;
    geometries_destroy(editor);
    uploads_destroy(&editor->uploads, editor->gpu);
    uploads_destroy(&editor->move_uploads, editor->gpu);
    hmfree(editor->model_of);
    arrfree(editor->models);
    arrfree(editor->free_models);
    arrfree(editor->free_slots);
    arrfree(editor->resting_slots);
    arrfree(editor->changes);
    free(editor);
}

void editor_flush(Editor *editor)
{
    Renderer *r = editor->renderer;
    geometries_advance(editor, false);
    objects_count_removed(editor);
    models_flush(editor);
    objects_flush(editor);
    lists_reserve(editor->gpu, &r->lists, list_sizes(editor->layout));
    world_check_gpu(editor->world);
    uploads_flush(&editor->uploads, editor->gpu);
    uploads_flush(&editor->move_uploads, editor->gpu);

    r->scene.object_count = count_of(editor->layout->objects);
    r->scene.group_count = count_of(editor->layout->groups);
    r->scene.batch_count = count_of(editor->layout->batches);
    r->scene.tier_counts = editor->layout->tier_counts;
    const Box bounds = editor->layout->bounds;
    editor->layout->subject = (Subject){bounds, 0};
    if (!box_is_empty(bounds))
        r->scene_ball = (Ball){box_center(bounds), glms_vec3_norm(box_extent(bounds))};
}

void editor_mirror_moves(Editor *editor, bool on)
{
    if (on && !editor->mirrors_moves) {
        Renderer *r = editor->renderer;
        editor_flush(editor);
        apply_edits(editor->gpu, &r->scene, &r->pending, &r->lists);
        r->pending.move_count = r->pending.change_count = 0;
        r->pending.refits_all = true;
        GpuObject *objects = allocate(r->scene.object_count, sizeof *objects);
        buffer_read(editor->gpu, r->scene.objects, 0, bytes_of(editor->layout->objects), objects);
        for (uint32_t i = 0; i < r->scene.object_count; i++) {
            memcpy(editor->layout->objects[i].rows, objects[i].rows, sizeof objects[i].rows);
            editor->layout->objects[i].scale = objects[i].scale;
        }
        free(objects);
    }
    editor->mirrors_moves = on;
}

static uint32_t lacks_range(const Light *light)
{
    return pack_light(light, 0).range == 0;
}

void editor_put_light(Editor *editor, uint32_t place, const Light *light, uint64_t object)
{
    GpuLights *lights = &editor->renderer->lights;
    const uint32_t slot =
        object ? handle_find(&editor->world->objects, object)->value & OBJECT_INDEX : 0;
    const GpuLight packed = pack_light(light, slot);
    editor_grow(editor, lights->lights, (place + 1) * sizeof packed);
    editor_upload(editor, lights->lights, place * sizeof packed, &packed, sizeof packed);
    if (place < lights->counts.all)
        lights->counts.without_range -= lacks_range(&editor->scene->lights[place]);
    lights->counts.without_range += lacks_range(light);
    lights->counts.all = MAX(lights->counts.all, place + 1);
}

void editor_drop_last_light(Editor *editor, const Light *light)
{
    LightCounts *counts = &editor->renderer->lights.counts;
    counts->all--;
    counts->without_range -= lacks_range(light);
}
