//   keys ─ sample tracks ─ compose joints ─ POSES ─ move objects
#include "lib/passes/animate.h"

#include <string.h>

#include "lib/gpu/pass.h"

static void sample_tracks(Gpu *gpu, const GpuAnimation *animation, Moment moment)
{
    const double seconds = moment.animated ? moment.seconds : 0;
    for (uint32_t i = 0; i < count_of(animation->pages); i++) {
        const GpuKeyPage *page = &animation->pages[i];
        Pass pass = {
            .shaders = {"animation/sample_tracks.comp"},
            .reads = {page->keys, page->samples, animation->tracks},
            .writes = {animation->poses},
            .parameters = {page->sample_count, !moment.animated && animation->has_rest_pose},
            .groups = per_item(page->sample_count)};
        memcpy(&pass.parameters[2], &seconds, sizeof seconds);
        run_pass(gpu, &pass);
    }
}

void animate(Gpu *gpu, const GpuScene *scene, Moment moment)
{
    const GpuAnimation *animation = &scene->animation;
    gpu_time_as(gpu, PASS_ANIMATE);
    sample_tracks(gpu, animation, moment);
    if (animation->joint_count > 0)
        run_pass(gpu, &(Pass){.shaders = {"animation/compose_joints.comp"},
                              .reads = {animation->joints, animation->links, animation->offsets},
                              .writes = {animation->poses},
                              .parameters = {animation->joint_count},
                              .groups = per_item(animation->joint_count)});
    if (animation->mover_count > 0)
        run_pass(gpu, &(Pass){.shaders = {"animation/move_objects.comp"},
                              .reads = {animation->movers, animation->poses},
                              .writes = {scene->objects, scene->last_places},
                              .parameters = {animation->mover_count, 0, scene->update},
                              .groups = per_item(animation->mover_count)});
}
