#include "lib/world/animation.h"

#include "lib/layout/animation/pack_animation.h"

void gpu_scene_add_animation(GpuScene *scene, Gpu *gpu, const Layout *layout)
{
    if (scene->mover_count == count_of(layout->scene->movers))
        return;
    if (!scene->movers) {
        scene->movers = buffer_create(gpu, "Movers", "moving objects", 0);
        scene->keys = buffer_create(gpu, "Keys", "animation keys", 0);
        scene->rigs = buffer_create(gpu, "Rigs", "rigs", 0);
        scene->skin = buffer_create(gpu, "Skin", "skin weights", 0);
    }
    AnimationLayout packed = pack_animation(layout);
    buffer_fill(gpu, scene->movers, CONTENTS(packed.movers));
    buffer_fill(gpu, scene->keys, CONTENTS(packed.keys));
    buffer_fill(gpu, scene->rigs, CONTENTS(packed.rigs));
    buffer_fill(gpu, scene->skin, CONTENTS(packed.influences));
    if (!gl_has_fault(gpu->gl)) // what does not fit fails every frame
        scene->mover_count = count_of(packed.movers);
    animation_layout_free(&packed);
}
