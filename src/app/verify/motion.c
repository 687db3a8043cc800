#include "app/verify/motion.h"

// GLSL's division and mix() may round otherwise than C's, so this check has a tolerance.
static const float TOLERANCE = 1e-3f;

static bool check_mover(const Scene *scene, const Mover *mover, const GpuObject *object,
                        const Shot *shot, Error *error)
{
    const Clip *clip = &scene->clips[mover->clip];
    const float key = shot->animated ? clip_key_at(clip, shot->seconds + (double)mover->phase)
                                     : clip_rest_key(clip, mover->phase);
    if (!(fabsf(object->key - key) <= TOLERANCE * (1 + key)))
        return failure(error, "object %u: the GPU has it at key %g of its clip, the CPU at %g",
                       mover->object, (double)object->key, (double)key);

    const Transform expected = mover_transform(scene, mover, object->key);
    for (int i = 0; i < 12; i++) {
        const float want = expected.rows[i / 4][i % 4], have = object->rows[i / 4].raw[i % 4];
        const float size = i % 4 == 3 ? fabsf(want) + fabsf(mover->outer.rows[i / 4][3]) : 0;
        if (!(fabsf(have - want) <= TOLERANCE * (size + object->scale)))
            return failure(error,
                           "object %u: the GPU moved it to %g in row %d, column %d; the CPU to %g",
                           mover->object, (double)have, i / 4, i % 4, (double)want);
    }
    return true;
}

bool check_motion(const Layout *layout, const GpuObject *objects, const Shot *shot, Error *error)
{
    const Scene *scene = layout->scene;
    uint32_t *stored_at = layout_stored_at(layout);
    bool ok = true;
    for (uint32_t i = 0; ok && i < count_of(scene->movers); i++)
        ok = check_mover(scene, &scene->movers[i], &objects[stored_at[scene->movers[i].object]],
                         shot, error);
    free(stored_at);
    return ok;
}
