#include "support/scene_flaw.h"

#include "app/scene/read/vertex.h"

static const char *mesh_flaw(const Mesh *mesh)
{
    const uint32_t count = count_of(mesh->vertices);
    if (count_of(mesh->indices) == 0 || count_of(mesh->indices) % 3 != 0)
        return "a mesh is not made of triangles";
    for (uint32_t i = 0; i < count_of(mesh->indices); i++)
        if (mesh->indices[i] >= count)
            return "an index is out of range";
    if (count_of(mesh->skin) != count * mesh->influence_count ||
        count_of(mesh->deltas) != count * mesh->target_count)
        return "a skin or a morph target does not fit its mesh";
    for (uint32_t i = 0; i < count; i++) {
        const float length = glms_vec3_norm(mesh->vertices[i].normal);
        if (!v3_is_finite(mesh->vertices[i].position) ||
            !(length == 0 || fabsf(length - 1) < 1e-3f))
            return "a vertex is not finite, or its normal is not of unit length";
        float sum = mesh->skin ? 0 : 1;
        for (uint32_t k = 0; k < mesh->influence_count; k++)
            sum += mesh_influences(mesh, i)[k].weight;
        if (!(fabsf(sum - 1) < 1e-3f))
            return "a vertex's weights do not sum to 1";
    }
    return NULL;
}

static const char *track_flaw(const float *keys, const Track *track)
{
    if (track->count == 0)
        return NULL;
    const size_t last = (size_t)(track_element_count(track) - 1) * track->stride;
    if (track->times + track->count > count_of(keys) ||
        track->values + last + track->width > count_of(keys))
        return "a track's keys are out of range";
    for (uint32_t i = 1; i < track->count; i++)
        if (!(keys[track->times + i] >= keys[track->times + i - 1]))
            return "a track's times are out of order";
    return keys[track->times + track->count - 1] > track->period ? "a track outlasts its loop"
                                                                 : NULL;
}

static const char *animation_flaw(const Animation *animation)
{
    const char *flaw = NULL;
    for (uint32_t i = 0; i < count_of(animation->nodes); i++) {
        const AnimatedNode *node = &animation->nodes[i];
        if (node->parent != NO_NODE && node->parent >= i)
            return "an animated node comes before its parent";
        for (int part = 0; part < PLACEMENT_PARTS && !flaw; part++)
            flaw = track_flaw(animation->keys, &node->tracks[part]);
    }
    for (uint32_t i = 0; i < count_of(animation->weights) && !flaw; i++)
        flaw = track_flaw(animation->keys, &animation->weights[i]);
    for (uint32_t i = 0; i < count_of(animation->joints); i++)
        if (animation->joints[i].node != NO_NODE &&
            animation->joints[i].node >= count_of(animation->nodes))
            return "a joint's node is out of range";
    return flaw;
}

static const char *mover_flaw(const Scene *scene, const Mover *mover)
{
    if (mover->object >= count_of(scene->objects) || mover->clip >= count_of(scene->clips) ||
        scene->objects[mover->object].mesh >= count_of(scene->meshes))
        return "a mover is out of range";
    const Mesh *mesh = &scene->meshes[scene->objects[mover->object].mesh];
    const Clip *clip = &scene->clips[mover->clip];
    if (clip->first_joint + clip->joint_count > count_of(scene->animation.joints) ||
        clip->first_weight + clip->weight_count > count_of(scene->animation.weights))
        return "a clip is out of range";
    for (uint32_t i = 0; i < count_of(mesh->skin); i++)
        if (mesh->skin[i].joint >= clip->joint_count)
            return "a joint is not in its clip";
    return mesh->target_count > clip->weight_count ? "a morph weight is not in its clip" : NULL;
}

static const char *reference_flaw(const Scene *scene)
{
    for (uint32_t i = 0; i < count_of(scene->objects); i++) {
        const Object *object = &scene->objects[i];
        if (object->mesh >= count_of(scene->meshes) ||
            object->material >= count_of(scene->materials) ||
            !transform_is_finite(&object->transform))
            return "an object is out of range or not finite";
    }
    for (uint32_t i = 0; i < MAP_KINDS * count_of(scene->materials); i++) {
        const Map *map = &scene->materials[i / MAP_KINDS].maps[i % MAP_KINDS];
        if (map->used && (map->image >= count_of(scene->images) || map->uv_set > 1 ||
                          !scene->images[map->image].pixels))
            return "a map is out of range";
    }
    return NULL;
}

const char *scene_flaw(const Scene *scene)
{
    const char *flaw = reference_flaw(scene);
    for (uint32_t i = 0; i < count_of(scene->meshes) && !flaw; i++)
        flaw = mesh_flaw(&scene->meshes[i]);
    if (!flaw)
        flaw = animation_flaw(&scene->animation);

    bool *moved = allocate(count_of(scene->objects), sizeof *moved);
    for (uint32_t i = 0; i < count_of(scene->movers) && !flaw; i++) {
        flaw = mover_flaw(scene, &scene->movers[i]);
        if (!flaw && moved[scene->movers[i].object])
            flaw = "an object has two movers";
        if (!flaw)
            moved[scene->movers[i].object] = true;
    }
    for (uint32_t i = 0; i < count_of(scene->objects) && !flaw; i++)
        if (!moved[i] && mesh_deforms(&scene->meshes[scene->objects[i].mesh]))
            flaw = "a skinned or morphed object has no mover";
    free(moved);
    return flaw;
}
