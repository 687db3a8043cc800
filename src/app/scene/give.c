#include "app/scene/give.h"

#include <string.h>

#include "lib/world/world.h"

OdTransform od_transform_of(const Transform *transform)
{
    OdTransform copy;
    memcpy(copy.rows, transform->rows, sizeof copy.rows);
    return copy;
}

static OdTexture give_image(OdWorld *world, const Image *image)
{
    static const uint8_t WHITE[4] = {255, 255, 255, 255};
    if (!image->pixels) // no material uses it, so it was not decoded
        return od_texture_add(world, &(OdTextureDesc){1, 1, .pixels = WHITE});
    return od_texture_add(world, &(OdTextureDesc){image->width, image->height, image->pixels,
                                                  (OdFormat)image->format, image->mipmaps});
}

static OdMaterial give_material(OdWorld *world, const Material *material, const OdTexture *textures)
{
    OdMaterialDesc desc = {.alpha_mode = (OdAlphaMode)material->alpha_mode,
                           .double_sided = material->double_sided,
                           .unlit = material->unlit};
#define COPY_FACTOR(name) memcpy(&desc.name, &material->name, sizeof desc.name);
    MATERIAL_FACTORS(COPY_FACTOR)
    for (MapKind kind = 0; kind < MAP_KINDS; kind++) {
        const Map *map = &material->maps[kind];
        if (!map->used)
            continue;
        desc.maps[kind] = (OdMap){
            textures[map->image], {(OdWrap)map->sampler.wrap[0], (OdWrap)map->sampler.wrap[1]},
            map->sampler.nearest, map->sampler.no_mipmaps,
            map->uv_set,          .has_uv_transform = true};
        memcpy(desc.maps[kind].uv_transform, map->uv_transform, sizeof map->uv_transform);
    }
    return od_material_add(world, &desc);
}

static OdTrack track_of(const Track *track)
{
    OdTrack copy = {.count = track->count,
                    track->times,
                    track->values,
                    track->stride,
                    (OdInterpolation)track->interpolation,
                    track->period};
    memcpy(copy.rest, track->rest, sizeof copy.rest);
    return copy;
}

static bool give_animation(OdWorld *world, const Scene *scene, const OdObject *objects)
{
    const Animation *animation = &scene->animation;
    OdAnimationDesc desc = {.keys = animation->keys,
                            .key_count = count_of(animation->keys),
                            .node_count = count_of(animation->nodes),
                            .joint_count = count_of(animation->joints),
                            .weight_count = count_of(animation->weights),
                            .clip_count = count_of(scene->clips),
                            .mover_count = count_of(scene->movers),
                            .has_rest_pose = animation->has_rest_pose};
    OdNode *nodes = allocate(desc.node_count, sizeof *nodes);
    for (uint32_t i = 0; i < desc.node_count; i++) {
        const AnimatedNode *node = &animation->nodes[i];
        nodes[i] = (OdNode){
            node->parent,
            od_transform_of(&node->offset),
            {track_of(&node->tracks[0]), track_of(&node->tracks[1]), track_of(&node->tracks[2])}};
    }
    OdJoint *joints = allocate(desc.joint_count, sizeof *joints);
    for (uint32_t i = 0; i < desc.joint_count; i++)
        joints[i] =
            (OdJoint){animation->joints[i].node, od_transform_of(&animation->joints[i].offset)};
    OdTrack *weights = allocate(desc.weight_count, sizeof *weights);
    for (uint32_t i = 0; i < desc.weight_count; i++)
        weights[i] = track_of(&animation->weights[i]);
    OdClip *clips = allocate(desc.clip_count, sizeof *clips);
    for (uint32_t i = 0; i < desc.clip_count; i++) {
        const Clip *clip = &scene->clips[i];
        clips[i] =
            (OdClip){clip->first_joint, clip->joint_count, clip->first_weight, clip->weight_count};
    }
    OdMover *movers = allocate(desc.mover_count, sizeof *movers);
    for (uint32_t i = 0; i < desc.mover_count; i++) {
        const Mover *mover = &scene->movers[i];
        movers[i] = (OdMover){objects[mover->object], mover->clip, mover->phase,
                              od_transform_of(&mover->outer), od_transform_of(&mover->inner)};
    }
    desc.nodes = nodes;
    desc.joints = joints;
    desc.weights = weights;
    desc.clips = clips;
    desc.movers = movers;
    const OdResult result = od_animate(world, &desc);
    free(nodes);
    free(joints);
    free(weights);
    free(clips);
    free(movers);
    return result == OD_OK;
}

static bool give_light(OdWorld *world, const Scene *scene, const OdObject *objects)
{
    for (uint32_t i = 0; i < count_of(scene->lights); i++) {
        const Light *light = &scene->lights[i];
        OdLightDesc desc = {(OdLightKind)light->kind, .range = light->range, light->inner_angle,
                            light->outer_angle,
                            light->follows_object ? objects[light->object] : (OdObject){0}};
        memcpy(desc.position, &light->position, sizeof desc.position);
        memcpy(desc.direction, &light->direction, sizeof desc.direction);
        memcpy(desc.intensity, &light->intensity, sizeof desc.intensity);
        if (!od_light_add(world, &desc).id)
            return false;
    }
    OdSkyDesc sky = {.haze_distance = scene->weather.haze_distance,
                     .is_night = scene->weather.is_night};
    memcpy(sky.sun, &scene->weather.sun, sizeof sky.sun);
    memcpy(sky.sunlight, &scene->weather.sunlight, sizeof sky.sunlight);
    const Panorama *panorama = &scene->panorama;
    return od_sky_set(world, &sky) == OD_OK &&
           od_environment_set(world, panorama->width, panorama->height, panorama->pixels) == OD_OK;
}

static bool give_all(Scene *scene, OdWorld *world, SceneHandles *handles)
{
    for (uint32_t i = 0; i < count_of(scene->meshes); i++) {
        arrput(handles->meshes, world_take_mesh(world, &scene->meshes[i]));
        if (!handles->meshes[i].id)
            return false;
    }
    for (uint32_t i = 0; i < count_of(scene->images); i++) {
        arrput(handles->textures, give_image(world, &scene->images[i]));
        free(scene->images[i].pixels);
        scene->images[i].pixels = NULL;
        if (!handles->textures[i].id)
            return false;
    }
    for (uint32_t i = 0; i < count_of(scene->materials); i++) {
        arrput(handles->materials, give_material(world, &scene->materials[i], handles->textures));
        if (!handles->materials[i].id)
            return false;
    }
    arrsetlen(handles->objects, count_of(scene->objects));
    for (uint32_t i = 0; i < count_of(scene->objects); i++) {
        const Object *object = &scene->objects[i];
        handles->objects[i] = od_object_add(
            world,
            &(OdObjectDesc){handles->meshes[object->mesh], handles->materials[object->material],
                            od_transform_of(&object->transform), object->casts_no_shadow});
        if (!handles->objects[i].id)
            return false;
    }
    return give_animation(world, scene, handles->objects) &&
           give_light(world, scene, handles->objects);
}

bool scene_give(Scene *scene, OdWorld *world, SceneHandles *handles, Error *error)
{
    *handles = (SceneHandles){0};
    return give_all(scene, world, handles) || failure(error, "%s", od_last_error(world)->message);
}

void scene_handles_free(SceneHandles *handles)
{
    arrfree(handles->meshes);
    arrfree(handles->textures);
    arrfree(handles->materials);
    arrfree(handles->objects);
}
