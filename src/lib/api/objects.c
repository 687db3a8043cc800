#include "lib/api/checks.h"

static Object read_object(OdWorld *world, const OdObjectDesc *desc)
{
    REQUIRE_POINTER(world, desc);
    checked_handle(world, &world->meshes, desc->mesh.id, "mesh");
    checked_handle(world, &world->materials, desc->material.id, "material");
    return (Object){checked_transform(world, &desc->transform, "the transform"),
                    handle_index(desc->mesh.id), handle_index(desc->material.id),
                    desc->casts_no_shadow};
}

// Ends the loading, which gives the handle its slot.
static uint32_t *value_to_edit(OdWorld *world, OdObject object)
{
    Handle *handle = checked_handle(world, &world->objects, object.id, "object");
    world_edit(world);
    return &handle->value;
}

static void check_not_animated(OdWorld *world, uint32_t value)
{
    REQUIRE(world, !(value & OBJECT_IS_ANIMATED), INVALID_ARGUMENT,
            "od_animate moves the object, so it can only be hidden or removed");
}

OdObject od_object_add(OdWorld *world, const OdObjectDesc *desc)
{
    WORLD_CALL(world, (OdObject){0})
    const Object object = read_object(world, desc);
    Editor *editor = editor_for_additions(world);
    const uint32_t handle = handle_reserve(&world->objects);
    if (editor)
        return (OdObject){handle_add(&world->objects, objects_add(editor, &object, handle))};

    REQUIRE(world, handle < OBJECT_INDEX, OUT_OF_MEMORY, "there are too many objects");
    arrput(world->scene->objects, object);
    const uint32_t mirrored = transform_mirrors(&object.transform) ? OBJECT_IS_MIRRORED : 0;
    return (OdObject){handle_add(&world->objects, handle | mirrored)};
}

OdResult od_object_update(OdWorld *world, OdObject object, const OdObjectDesc *desc)
{
    WORLD_CALL(world, world->error.code)
    const Object with = read_object(world, desc);
    uint32_t *value = value_to_edit(world, object);
    check_not_animated(world, *value);
    objects_update(world->editor, value, &with);
    return OD_OK;
}

OdResult od_objects_move(OdWorld *world, const OdObject *objects, const OdTransform *transforms,
                         size_t count)
{
    WORLD_CALL(world, world->error.code)
    if (count == 0)
        return OD_OK;
    REQUIRE_POINTER(world, objects);
    REQUIRE_POINTER(world, transforms);
    objects_move(world_edit(world), objects, (const Transform *)transforms, count);
    return OD_OK;
}

OdResult od_object_move(OdWorld *world, OdObject object, const OdTransform *transform)
{
    return od_objects_move(world, &object, transform, 1);
}

OdResult od_object_hide(OdWorld *world, OdObject object, bool hidden)
{
    WORLD_CALL(world, world->error.code)
    const uint32_t value = *value_to_edit(world, object);
    objects_hide(world->editor, value, hidden);
    return OD_OK;
}

OdResult od_object_pose(OdWorld *world, OdObject object, const OdTransform *joints,
                        const float *weights)
{
    WORLD_CALL(world, world->error.code)
    const uint32_t value = *value_to_edit(world, object);
    check_not_animated(world, value);
    const Editor *editor = world->editor;
    const uint32_t model = world->layout->objects[value & OBJECT_INDEX].model;
    const uint32_t mesh = editor->models[model].key.mesh;
    REQUIRE(world, mesh_deforms(&world->scene->meshes[mesh]), INVALID_ARGUMENT,
            "the object's mesh has no skin and no morph targets");
    const PoseBounds *bounds = &editor->meshes[mesh].pose_bounds;
    check_finite(world, joints, joints ? count_of(bounds->joint_boxes) * sizeof *joints : 0,
                 "the joints");
    check_finite(world, weights, weights ? bytes_of(bounds->target_reaches) : 0, "the weights");
    objects_pose(world->editor, value, (const Transform *)joints, weights);
    return OD_OK;
}

OdResult od_object_remove(OdWorld *world, OdObject object)
{
    WORLD_CALL(world, world->error.code)
    const uint32_t value = *value_to_edit(world, object);
    for (uint32_t i = 0; value & OBJECT_HAS_HAD_LIGHT && i < count_of(world->light_links); i++)
        REQUIRE(world, world->light_links[i].object != object.id, IN_USE,
                "a light follows the object");
    objects_remove(world->editor, value);
    handle_remove(&world->objects, object.id);
    return OD_OK;
}
