#include "lib/scene/scene.h"

Scene scene_empty(void)
{
    return (Scene){.weather.sun = glms_vec3_normalize(v3(-0.45f, 0.87f, 0.2f))};
}

void scene_free(Scene *scene)
{
    for (uint32_t i = 0; i < count_of(scene->meshes); i++)
        mesh_free(&scene->meshes[i]);
    for (uint32_t i = 0; i < count_of(scene->images); i++)
        free(scene->images[i].pixels);
    for (uint32_t i = 0; i < count_of(scene->clips); i++)
        clip_free(&scene->clips[i]);
    arrfree(scene->meshes);
    arrfree(scene->materials);
    arrfree(scene->images);
    arrfree(scene->objects);
    arrfree(scene->clips);
    arrfree(scene->movers);
    arrfree(scene->cameras);
    *scene = scene_empty();
}

bool mover_is_rigid(const Scene *scene, const Mover *mover)
{
    return scene->clips[mover->clip].joint_count > 0 &&
           !scene->meshes[scene->objects[mover->object].mesh].skin;
}

Transform mover_transform(const Scene *scene, const Mover *mover, float key)
{
    if (!mover_is_rigid(scene, mover))
        return scene->objects[mover->object].transform;
    const Transform joint = clip_joint(&scene->clips[mover->clip], key, 0);
    const Transform moved = transform_multiply(&joint, &mover->inner);
    return transform_multiply(&mover->outer, &moved);
}
