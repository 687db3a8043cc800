#include "lib/render/animation/animation.h"

#include "lib/layout/animation/pack_animation.h"
#include "lib/render/compute.h"

typedef struct {
    bool uploaded;
    bool moved; // away from the rest pose, in which objects are uploaded
} Animation;

static bool upload(Renderer *r)
{
    AnimationLayout packed = pack_animation(r->layout);
    Buffers *buffers = &r->buffers;
    buffer_create(buffers, BUFFER_MOVERS,
                  &(BufferDescription){"moving objects", CONTENTS(packed.movers)});
    buffer_create(buffers, BUFFER_KEYS,
                  &(BufferDescription){"animation keys", CONTENTS(packed.keys)});
    buffer_create(buffers, BUFFER_RIGS, &(BufferDescription){"rigs", CONTENTS(packed.rigs)});
    buffer_create(buffers, BUFFER_SKIN,
                  &(BufferDescription){"skin weights", CONTENTS(packed.influences)});
    animation_layout_free(&packed);
    return !gl_has_fault(r->gl);
}

static const PartKind ANIMATION = {.size = sizeof(Animation)};

void animate(Renderer *r, const Shot *shot)
{
    const uint32_t count = count_of(r->layout->scene->movers);
    if (count == 0)
        return;
    Animation *animation = renderer_part(r, &ANIMATION);
    animation->uploaded = animation->uploaded || upload(r); // what does not fit fails every frame
    if (!shot->animated && !animation->moved)
        return;
    animation->moved = shot->animated;

    pass_begin(&r->reports, PASS_ANIMATE);
    use_compute(r, "animation/move_objects.comp", NULL);
    glUniform1ui(0, count);
    glUniform1i(1, !shot->animated);
    glUniform1d(2, shot->seconds);
    dispatch_items(count);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    pass_end(&r->reports);
}
