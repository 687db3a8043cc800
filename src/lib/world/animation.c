#include "lib/world/animation.h"

#include "lib/layout/animation/pack_animation.h"
#include "lib/layout/animation/pack_rigs.h"

static void create_buffers(GpuAnimation *animation, Gpu *gpu)
{
    animation->rigs = buffer_create(gpu, "Rigs", "skins and morph targets", 0);
    animation->poses = buffer_create(gpu, "Poses", "poses", 0);
    animation->tracks = buffer_create(gpu, "Tracks", "animation tracks", 0);
    animation->links = buffer_create(gpu, "Links", "animated nodes", 0);
    animation->joints = buffer_create(gpu, "Joints", "joints", 0);
    animation->offsets = buffer_create(gpu, "Offsets", "joints' offsets", 0);
    animation->movers = buffer_create(gpu, "Movers", "moving objects", 0);
}

static void upload_pages(GpuAnimation *animation, Gpu *gpu, const KeyPage *pages)
{
    for (uint32_t i = 0; i < count_of(pages); i++) {
        if (i == count_of(animation->pages)) {
            GpuKeyPage page = {.keys = buffer_create(gpu, "Keys", "animation keys", 0)};
            page.samples = buffer_create(gpu, "Samples", "tracks at all phases", 0);
            arrput(animation->pages, page);
        }
        buffer_fill(gpu, animation->pages[i].keys, pages[i].keys, pages[i].key_bytes);
        buffer_fill(gpu, animation->pages[i].samples, CONTENTS(pages[i].samples));
        animation->pages[i].sample_count = count_of(pages[i].samples);
    }
    arrsetlen(animation->pages, count_of(pages));
}

void gpu_animation_upload(GpuAnimation *animation, Gpu *gpu, const Layout *layout)
{
    if (animation->is_uploaded || count_of(layout->scene->movers) == 0)
        return;
    if (!animation->rigs)
        create_buffers(animation, gpu);
    uint32_t *rigs = pack_rigs(layout);
    buffer_fill(gpu, animation->rigs, CONTENTS(rigs));
    arrfree(rigs);

    AnimationLayout packed = pack_animation(layout, gpu->gl->can.storage_block_bytes);
    upload_pages(animation, gpu, packed.pages);
    buffer_fill(gpu, animation->poses, CONTENTS(packed.poses));
    buffer_fill(gpu, animation->tracks, CONTENTS(packed.tracks));
    buffer_fill(gpu, animation->links, CONTENTS(packed.links));
    buffer_fill(gpu, animation->joints, CONTENTS(packed.joints));
    buffer_fill(gpu, animation->offsets, CONTENTS(packed.offsets));
    buffer_fill(gpu, animation->movers, CONTENTS(packed.movers));
    animation->joint_count = count_of(packed.joints);
    animation->mover_count = count_of(packed.movers);
    animation->has_rest_pose = layout->scene->animation.has_rest_pose;
    animation->is_uploaded = !gl_has_fault(gpu->gl); // what does not fit fails every frame
    animation_layout_free(&packed);
}

void gpu_animation_add_poses(GpuAnimation *animation, Gpu *gpu, const Layout *layout)
{
    if (!animation->rigs)
        create_buffers(animation, gpu);
    const size_t used = MAX(animation->rigs->bytes, count_of(layout->models) * sizeof(GpuRig));
    animation->rigid_rig = (uint32_t)(used / sizeof(uint32_t));
    buffer_grow(gpu, animation->rigs, used + sizeof(GpuRig));
    buffer_grow(gpu, animation->poses, 0);
}

void gpu_animation_destroy(GpuAnimation *animation)
{
    arrfree(animation->pages);
}
