#include "app/bench/sweep.h"

#include "app/scene/builtin/builtin.h"
#include "lib/layout/capacity.h"

enum {
    MOST_OBJECTS = 3000000,
    MOST_OBJECTS_IN_SOFTWARE = 100000,
    MOST_BATCHES = 10000,
    OBJECTS_FOR_BATCHES = 200000,
    OBJECTS_FOR_BATCHES_IN_SOFTWARE = 20000,
};

const char *const SWEEP_NAMES[] = {"objects", "batches", NULL};

// 1, 3, 10, 30 and so on times `first`, which is even on a logarithmic axis, and `last`.
static uint32_t *steps(uint32_t first, uint32_t last)
{
    uint32_t *sizes = NULL;
    for (uint64_t size = first, step = 0; size < last; size = step++ % 2 ? size * 10 / 3 : size * 3)
        arrput(sizes, (uint32_t)size);
    arrput(sizes, last);
    return sizes;
}

static SceneRequest *object_scenes(SceneRequest scene, uint32_t file_objects,
                                   const Capabilities *can)
{
    const bool scatters = scene.scatter || !builtin_find(scene.name);
    const SceneCapacity capacity = scene_capacity(can->storage_block_bytes);
    const uint32_t fitting = scatters
                                 ? MIN(capacity.objects, capacity.movers) // all may be animated
                                 : builtin_most_objects(builtin_find(scene.name), capacity);
    const uint32_t usual = MIN(can->software ? MOST_OBJECTS_IN_SOFTWARE : MOST_OBJECTS, fitting);
    const uint32_t each = scatters ? MAX(file_objects, 1) : 1;
    uint32_t last = scatters ? scene.scatter : scene.has_objects ? scene.objects : usual;
    if (scatters && last == 0)
        last = MAX(usual / each, 1);
    uint32_t first = 1000;
    while (first > 1 && (uint64_t)first * each >= 10000)
        first /= 10;

    SceneRequest *scenes = NULL;
    uint32_t *sizes = steps(first, last);
    for (uint32_t i = 0; i < count_of(sizes); i++) {
        *(scatters ? &scene.scatter : &scene.objects) = sizes[i];
        scene.has_objects |= !scatters;
        arrput(scenes, scene);
    }
    arrfree(sizes);
    return scenes;
}

static SceneRequest *batch_scenes(SceneRequest scene, const Capabilities *can)
{
    if (!scene.has_objects)
        scene.objects = can->software ? OBJECTS_FOR_BATCHES_IN_SOFTWARE : OBJECTS_FOR_BATCHES;
    scene.has_objects = true;
    SceneRequest *scenes = NULL;
    uint32_t *sizes = steps(10, MIN(scene.batches ? scene.batches : MOST_BATCHES, scene.objects));
    for (uint32_t i = 0; i < count_of(sizes); i++) {
        scene.batches = sizes[i];
        arrput(scenes, scene);
    }
    arrfree(sizes);
    return scenes;
}

SceneRequest *sweep_scenes(SweepAxis axis, const SceneRequest *asked, uint32_t file_objects,
                           const Capabilities *can)
{
    return axis == SWEEP_OBJECTS ? object_scenes(*asked, file_objects, can)
                                 : batch_scenes(*asked, can);
}

uint32_t sweep_position(const Sweep *sweep, uint32_t point)
{
    return sweep->axis == SWEEP_OBJECTS ? sweep->points[point].objects
                                        : sweep->points[point].batches;
}

void sweep_free(Sweep *sweep)
{
    for (uint32_t i = 0; i < count_of(sweep->points); i++)
        bench_free(&sweep->points[i]);
    arrfree(sweep->points);
}
