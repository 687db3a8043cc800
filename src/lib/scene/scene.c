#include "lib/scene/scene.h"

Scene scene_empty(void)
{
    return (Scene){.weather = {.sun = glms_vec3_normalize(v3(-0.45f, 0.87f, 0.2f)),
                               .sunlight = v3(5, 4.6f, 3.9f)}};
}

void scene_remove_cameras(Scene *scene)
{
    for (uint32_t i = 0; i < count_of(scene->paths); i++)
        camera_path_free(&scene->paths[i]);
    arrfree(scene->paths);
    arrfree(scene->cameras);
}

void scene_free(Scene *scene)
{
    for (uint32_t i = 0; i < count_of(scene->meshes); i++)
        mesh_free(&scene->meshes[i]);
    for (uint32_t i = 0; i < count_of(scene->images); i++)
        free(scene->images[i].pixels);
    animation_free(&scene->animation);
    arrfree(scene->meshes);
    arrfree(scene->materials);
    arrfree(scene->images);
    arrfree(scene->objects);
    arrfree(scene->clips);
    arrfree(scene->movers);
    scene_remove_cameras(scene);
    arrfree(scene->lights);
    free(scene->panorama.pixels);
    names_free(&scene->names);
    *scene = scene_empty();
}

bool mover_is_rigid(const Scene *scene, const Mover *mover)
{
    return scene->clips[mover->clip].joint_count > 0 &&
           !scene->meshes[scene->objects[mover->object].mesh].skin;
}

Moment mover_moment(const Scene *scene, const Mover *mover, Moment moment)
{
    if (moment.animated)
        return AT_SECONDS(moment.seconds + (double)mover->phase);
    return scene->animation.has_rest_pose ? AT_REST : AT_SECONDS((double)mover->phase);
}

static Transform first_joint(const Scene *scene, const Mover *mover, Moment moment)
{
    return clip_joint(&scene->animation, &scene->clips[mover->clip], 0,
                      mover_moment(scene, mover, moment));
}

Transform mover_transform(const Scene *scene, const Mover *mover, Moment moment)
{
    if (!mover_is_rigid(scene, mover))
        return scene->objects[mover->object].transform;
    const Transform joint = first_joint(scene, mover, moment);
    const Transform moved = transform_multiply(&joint, &mover->inner);
    return transform_multiply(&mover->outer, &moved);
}

bool mover_mirrors(const Scene *scene, const Mover *mover, Moment moment)
{
    const bool mirrors = mover_is_rigid(scene, mover)
                             ? transform_mirrors(&mover->outer) != transform_mirrors(&mover->inner)
                             : transform_mirrors(&scene->objects[mover->object].transform);
    if (scene->clips[mover->clip].joint_count == 0)
        return mirrors;
    const Transform joint = first_joint(scene, mover, moment);
    return mirrors != transform_mirrors(&joint);
}
