// An object keeps its slot for as long as it lives. A move is only checked and copied into staging
// memory: the GPU does the rest (passes/edits.h).
#include <string.h>

#include "lib/layout/animation/motion.h"
#include "lib/scene/transform_range.h"
#include "lib/world/editor.h"

// Objects are regrouped after 16 moves for each, or when an eighth of them are new.
enum { CHURN_AN_OBJECT = 16, CHURN_OF_A_NEW_OBJECT = 8 * CHURN_AN_OBJECT };
enum { MOVES_A_SAMPLE = 64, LEAST_NEW_GROUPS = 4, FETCH_AHEAD = 16 };

typedef struct {
    uint32_t slot;
    Transform transform;
} Move;
_Static_assert(sizeof(Move) == MOVE_WORDS * sizeof(uint32_t), "as the shader reads it");

static void stage_new_groups(Editor *editor, uint32_t count)
{
    const GpuScene *scene = &editor->renderer->scene;
    const size_t slots = count_of(editor->layout->objects), added = (size_t)count * WORK_GROUP_SIZE;
    const size_t groups = count_of(editor->layout->groups);
    editor_grow(editor, scene->objects, (slots + added) * sizeof(GpuObject));
    editor_grow(editor, scene->members, (slots + added) * sizeof(uint32_t));
    editor_grow(editor, scene->groups, (groups + count) * sizeof(GpuGroup));
    editor_grow(editor, editor->renderer->pending.slots, (slots + added) * sizeof(GpuSlot));

    GpuObject *objects =
        editor_stage(editor, &editor->uploads,
                     added * (sizeof(GpuObject) + sizeof(uint32_t)) + count * sizeof(GpuGroup));
    uint8_t *next = (uint8_t *)objects;
    for (size_t i = 0; i < added; i++, next += sizeof(GpuObject))
        memcpy(next, &(GpuObject){.material = NO_MATERIAL}, sizeof(GpuObject));
    for (size_t i = 0; i < added; i++, next += sizeof(uint32_t))
        memcpy(next, &(uint32_t){(uint32_t)(slots + i)}, sizeof(uint32_t));
    for (size_t i = 0; i < count; i++, next += sizeof(GpuGroup))
        memcpy(
            next,
            &(GpuGroup){.first_object = (uint32_t)(slots + i * WORK_GROUP_SIZE), WORK_GROUP_SIZE},
            sizeof(GpuGroup));
    uploads_commit(&editor->uploads, scene->objects, slots * sizeof(GpuObject),
                   added * sizeof(GpuObject));
    uploads_commit(&editor->uploads, scene->members, slots * sizeof(uint32_t),
                   added * sizeof(uint32_t));
    uploads_commit(&editor->uploads, scene->groups, groups * sizeof(GpuGroup),
                   count * sizeof(GpuGroup));
}

static void add_free_slots(Editor *editor)
{
    Layout *layout = editor->layout;
    const uint32_t groups = MAX(count_of(layout->groups) / 256, LEAST_NEW_GROUPS);
    const uint32_t first = count_of(layout->objects), count = groups * WORK_GROUP_SIZE;
    reserve_more(layout->objects, count);
    reserve_more(layout->scene_objects, count);
    reserve_more(layout->groups, groups);
    reserve_more(editor->free_slots, count);
    stage_new_groups(editor, groups);
    for (uint32_t i = 0; i < count; i++) {
        arrput(layout->objects, ((GpuObject){.material = NO_MATERIAL}));
        arrput(layout->scene_objects, 0);
        arrput(editor->free_slots, first + count - 1 - i);
    }
    for (uint32_t i = 0; i < groups; i++)
        arrput(layout->groups, ((GpuGroup){.radius = INFINITY,
                                           first + i * WORK_GROUP_SIZE,
                                           WORK_GROUP_SIZE,
                                           .tiers = TIERS_ALL}));
    editor->renderer->pending.has_new_groups = true;
}

static Move *stage_moves(Editor *editor, size_t count)
{
    const Edits *pending = &editor->renderer->pending;
    editor_grow(editor, pending->moves, (pending->move_count + count) * sizeof(Move));
    return editor_stage(editor, &editor->move_uploads, count * sizeof(Move));
}

static void commit_moves(Editor *editor, size_t count)
{
    Edits *pending = &editor->renderer->pending;
    uploads_commit(&editor->move_uploads, pending->moves, pending->move_count * sizeof(Move),
                   count * sizeof(Move));
    pending->move_count += (uint32_t)count;
    editor->churn += count;
}

static void reserve_changes(Editor *editor, size_t count)
{
    reserve_more(editor->changes, count * CHANGE_WORDS);
}

// It must have been reserved.
static void stage_change(Editor *editor, uint32_t slot, uint32_t model, uint32_t material,
                         uint32_t pose)
{
    const uint32_t words[CHANGE_WORDS] = {slot, model, material, pose};
    memcpy(arraddnptr(editor->changes, CHANGE_WORDS), words, sizeof words);
}

static void change_object(Editor *editor, uint32_t slot, uint32_t model, uint32_t material,
                          uint32_t pose)
{
    GpuObject *object = &editor->layout->objects[slot];
    object->model = model;
    object->material = material;
    object->pose = pose;
    stage_change(editor, slot, model, material, pose);
}

static vec3s place_of(const Transform *transform)
{
    return v3(transform->rows[0][3], transform->rows[1][3], transform->rows[2][3]);
}

// The bounds only ever grow: they size the shadow maps, and cull nothing.
static void widen_bounds(Editor *editor, const TransformRange *range, float model_reach)
{
    const Box places = transform_range_places(range);
    const float reach = model_reach * transform_range_scale(range);
    const Box box = {glms_vec3_subs(places.low, reach), glms_vec3_adds(places.high, reach)};
    editor->layout->bounds = box_union(editor->layout->bounds, box);
}

static void mirror_move(Editor *editor, uint32_t slot, const Transform *transform)
{
    GpuObject *object = &editor->layout->objects[slot];
    memcpy(object->rows, transform->rows, sizeof object->rows);
    object->scale = transform_largest_scale(transform);
}

static void sample_place(Editor *editor, const Transform *transform)
{
    editor->sampled_places[editor->sample_count++ % SAMPLED_PLACES] = place_of(transform);
}

static uint32_t pose_size_of(const Editor *editor, uint32_t mesh)
{
    const PoseBounds *bounds = &editor->meshes[mesh].pose_bounds;
    return pose_size(&(Clip){.joint_count = count_of(bounds->joint_boxes),
                             .weight_count = count_of(bounds->target_reaches)});
}

static void upload_pose(Editor *editor, uint32_t mesh, uint32_t pose, const Transform *joints,
                        const float *weights)
{
    const PoseBounds *bounds = &editor->meshes[mesh].pose_bounds;
    const size_t bytes = pose_size_of(editor, mesh) * sizeof(vec4s);
    Transform *staged = editor_stage(editor, &editor->uploads, bytes);
    memset(staged, 0, bytes);
    for (uint32_t i = 0; i < count_of(bounds->joint_boxes); i++)
        *staged++ = joints ? joints[i] : transform_identity();
    if (weights)
        memcpy(staged, weights, bytes_of(bounds->target_reaches));
    uploads_commit(&editor->uploads, editor_buffer(editor, POOL_POSES), pose * sizeof(vec4s),
                   bytes);
}

static void release_pose(Editor *editor, const GpuObject *object)
{
    const uint32_t mesh = editor->models[object->model].key.mesh;
    pool_give_back(&editor->pools[POOL_POSES], (Run){object->pose, pose_size_of(editor, mesh)});
}

// Fills a slot that is free, or whose object is being replaced, and returns the handle's value.
static uint32_t fill_slot(Editor *editor, uint32_t slot, const Object *object, bool replaces)
{
    TransformRange range = transform_range_empty();
    const int handedness = transform_range_add(&range, &object->transform);
    const bool mirrored = handedness ? handedness < 0 : transform_mirrors(&object->transform);
    const uint32_t model = models_find(
        editor, model_key(object->mesh, object->material, mirrored, object->casts_no_shadow));
    const GpuObject old = replaces ? editor->layout->objects[slot] : (GpuObject){0};
    const bool keeps_pose = replaces && editor->models[old.model].key.mesh == object->mesh;
    const uint32_t pose_size = keeps_pose ? 0 : pose_size_of(editor, object->mesh);
    reserve_changes(editor, 1);
    Move *move = stage_moves(editor, 1);
    if (pose_size > 0) {
        editor_make_room(editor, POOL_POSES, pose_size);
        upload_pose(editor, object->mesh,
                    (uint32_t)pool_peek(&editor->pools[POOL_POSES], pose_size), NULL, NULL);
    }

    const uint32_t pose =
        keeps_pose ? old.pose : pool_take(&editor->pools[POOL_POSES], pose_size).first;
    const bool shown = !replaces || old.material != NO_MATERIAL;
    if (replaces)
        models_count(editor, old.model, -1, -shown);
    if (replaces && !keeps_pose)
        release_pose(editor, &old);
    models_count(editor, model, 1, shown);
    change_object(editor, slot, model, shown ? object->material : NO_MATERIAL, pose);
    *move = (Move){slot, object->transform};
    commit_moves(editor, 1);
    if (editor->mirrors_moves)
        mirror_move(editor, slot, &object->transform);
    widen_bounds(editor, &range, model_reach(&editor->layout->models[model]));
    sample_place(editor, &object->transform);
    return slot | (mirrored ? OBJECT_IS_MIRRORED : 0);
}

uint32_t objects_add(Editor *editor, const Object *object, uint32_t handle)
{
    if (count_of(editor->free_slots) == 0)
        add_free_slots(editor);
    if (count_of(editor->free_slots) > FETCH_AHEAD) {
        const uint32_t soon = (&arrlast(editor->free_slots))[-FETCH_AHEAD];
        __builtin_prefetch(&editor->layout->objects[soon].model);
        __builtin_prefetch(&editor->layout->scene_objects[soon]);
    }
    const uint32_t value = fill_slot(editor, arrlast(editor->free_slots), object, false);
    editor->layout->scene_objects[arrpop(editor->free_slots)] = handle;
    editor->churn += CHURN_OF_A_NEW_OBJECT;
    return value;
}

void objects_update(Editor *editor, uint32_t *value, const Object *object)
{
    *value =
        (*value & OBJECT_HAS_HAD_LIGHT) | fill_slot(editor, *value & OBJECT_INDEX, object, true);
}

// The same model for the other handedness.
static uint32_t twin_model(Editor *editor, uint32_t value)
{
    ModelKey key = editor->models[editor->layout->objects[value & OBJECT_INDEX].model].key;
    key.mirrored = !key.mirrored;
    return models_find(editor, key);
}

// A call has one front face, so an object that turns inside out takes a model with reversed
// triangles.
static void flip_objects(Editor *editor, const OdObject *objects, const Transform *transforms,
                         size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t *value = &handle_find(&editor->world->objects, objects[i].id)->value;
        if (transform_mirrors(&transforms[i]) == ((*value & OBJECT_IS_MIRRORED) != 0))
            continue;
        const GpuObject old = editor->layout->objects[*value & OBJECT_INDEX];
        const uint32_t model = twin_model(editor, *value);
        models_count(editor, old.model, -1, -(old.material != NO_MATERIAL));
        models_count(editor, model, 1, old.material != NO_MATERIAL);
        change_object(editor, *value & OBJECT_INDEX, model, old.material, old.pose);
        *value ^= OBJECT_IS_MIRRORED;
    }
}

// For a move that the quick test in objects_move has doubts about. True if it flips its object.
static bool check_move(Editor *editor, OdObject object, const Transform *transform, size_t index)
{
    OdWorld *world = editor->world;
    const Handle *handle = handle_find(&world->objects, object.id);
    if (!handle)
        world_fail(world, OD_ERROR_STALE_HANDLE, "move %zu: its object's handle is stale", index);
    if (handle->value & OBJECT_IS_ANIMATED)
        world_fail(world, OD_ERROR_INVALID_ARGUMENT, "move %zu: od_animate moves its object",
                   index);
    if (!transform_is_finite(transform))
        world_fail(world, OD_ERROR_NOT_FINITE, "move %zu: its transform is not finite", index);
    if (transform_mirrors(transform) == ((handle->value & OBJECT_IS_MIRRORED) != 0))
        return false;
    twin_model(editor, handle->value); // so that flipping it cannot fail
    return true;
}

// One pass over the transforms, since a second would cost as much as the copy itself.
void objects_move(Editor *editor, const OdObject *objects, const Transform *transforms,
                  size_t count)
{
    const Handles handles = editor->world->objects;
    Move *moves = stage_moves(editor, count);
    TransformRange range = transform_range_empty();
    bool flips = false;
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(&transforms[MIN(i + 4 * (size_t)FETCH_AHEAD, count - 1)]);
        const Handle *handle = handle_find(&handles, objects[i].id);
        const uint32_t value = handle ? handle->value : OBJECT_IS_ANIMATED;
        const int handedness = transform_range_add(&range, &transforms[i]);
        if (value & OBJECT_IS_ANIMATED || handedness != (value & OBJECT_IS_MIRRORED ? -1 : 1))
            flips |= check_move(editor, objects[i], &transforms[i], i);
        moves[i] = (Move){value & OBJECT_INDEX, transforms[i]};
    }
    if (flips) {
        reserve_changes(editor, count);
        flip_objects(editor, objects, transforms, count);
    }
    commit_moves(editor, count);

    widen_bounds(editor, &range, editor->largest_reach);
    for (size_t i = -editor->churn % MOVES_A_SAMPLE; i < count;
         i += MAX(count / SAMPLED_PLACES, MOVES_A_SAMPLE))
        sample_place(editor, &transforms[i]);
    for (size_t i = 0; editor->mirrors_moves && i < count; i++)
        mirror_move(editor, handle_find(&handles, objects[i].id)->value & OBJECT_INDEX,
                    &transforms[i]);
}

void objects_hide(Editor *editor, uint32_t value, bool hidden)
{
    const GpuObject object = editor->layout->objects[value & OBJECT_INDEX];
    if (hidden == (object.material == NO_MATERIAL))
        return;
    reserve_changes(editor, 1);
    models_count(editor, object.model, 0, hidden ? -1 : 1);
    change_object(editor, value & OBJECT_INDEX, object.model,
                  hidden ? NO_MATERIAL : editor->layout->models[object.model].material,
                  object.pose);
    editor->churn += hidden ? 0 : CHURN_OF_A_NEW_OBJECT;
    editor->renderer->is_at_rest = false; // so that a mover puts back the winding that it chose
}

void objects_pose(Editor *editor, uint32_t value, const Transform *joints, const float *weights)
{
    const GpuObject *object = &editor->layout->objects[value & OBJECT_INDEX];
    const uint32_t mesh = editor->models[object->model].key.mesh;
    MeshState *state = &editor->meshes[mesh];
    const Box box = pose_box(&state->pose_bounds, joints, weights);
    const Box wider = box_union(state->poses, box);
    if (!glms_vec3_eqv(wider.low, state->poses.low) ||
        !glms_vec3_eqv(wider.high, state->poses.high)) {
        // With room to spare, so that a walk does not refit all groups in each frame of its first
        // cycle.
        const vec3s spare = glms_vec3_scale(box_extent(wider), 0.05f);
        state->poses = (Box){glms_vec3_sub(wider.low, spare), glms_vec3_add(wider.high, spare)};
        for (uint32_t model = 0; model < count_of(editor->models); model++)
            if (editor->models[model].key.mesh == mesh)
                models_mark(editor, model);
    }
    upload_pose(editor, mesh, object->pose, joints, weights);
}

void objects_remove(Editor *editor, uint32_t value)
{
    const uint32_t slot = value & OBJECT_INDEX;
    if (value & OBJECT_IS_ANIMATED) { // its mover goes on writing to the slot
        objects_hide(editor, value, true);
        models_count(editor, editor->layout->objects[slot].model, -1, 0);
        return;
    }
    reserve_changes(editor, 1);
    arrput(editor->resting_slots, slot);
    stage_change(editor, slot, 0, NO_MATERIAL, 0);
    editor->uncounted++;
}

// Their records lie all over memory. Together, they can be fetched ahead.
void objects_count_removed(Editor *editor)
{
    GpuObject *objects = editor->layout->objects;
    for (; editor->uncounted > 0; editor->uncounted--) {
        const uint32_t *slot =
            &editor->resting_slots[count_of(editor->resting_slots) - editor->uncounted];
        if (editor->uncounted > FETCH_AHEAD)
            __builtin_prefetch(&objects[slot[FETCH_AHEAD]].model);
        GpuObject *object = &objects[*slot];
        models_count(editor, object->model, -1, -(object->material != NO_MATERIAL));
        release_pose(editor, object);
        object->model = 0;
        object->material = NO_MATERIAL;
    }
}

// From the quartiles of some recent places, which no outlier moves.
static GpuSortSpace sort_space(const Editor *editor)
{
    const uint32_t count = MIN(editor->sample_count, SAMPLED_PLACES);
    GpuSortSpace space = {.spread = 1e-20f};
    for (int axis = 0; count > 0 && axis < 3; axis++) {
        float along[SAMPLED_PLACES];
        for (uint32_t i = 0; i < count; i++)
            along[i] = editor->sampled_places[i].raw[axis];
        qsort(along, count, sizeof *along, compare_floats);
        space.middle.raw[axis] = along[count / 2];
        space.spread = fmaxf(space.spread, along[3 * count / 4] - along[count / 4]);
    }
    return space;
}

void objects_flush(Editor *editor)
{
    Edits *pending = &editor->renderer->pending;
    const size_t sent = (size_t)pending->change_count * CHANGE_WORDS * sizeof(uint32_t);
    editor_grow(editor, pending->changes, sent + bytes_of(editor->changes));
    editor_upload(editor, pending->changes, sent, CONTENTS(editor->changes));
    pending->change_count += count_of(editor->changes) / CHANGE_WORDS;
    arrsetlen(editor->changes, 0);

    if (editor->churn <= CHURN_AN_OBJECT * arrlenu(editor->layout->objects))
        return;
    reserve_more(editor->free_slots, count_of(editor->resting_slots));
    while (count_of(editor->resting_slots) > 0)
        arrput(editor->free_slots, arrpop(editor->resting_slots));
    const GpuSortSpace space = sort_space(editor);
    uniforms_write(editor->gpu, pending->sort_space, &space, sizeof space);
    pending->regroups = true;
    editor->churn = 0;
}
