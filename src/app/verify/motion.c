#include "app/verify/motion.h"

#include <string.h>

#include "lib/layout/animation/motion.h"
#include "lib/layout/animation/pack_animation.h"
#include "lib/scene/pose.h"

// GLSL's sin() and division may round otherwise than C's, so this check has a tolerance.
static const float TOLERANCE = 1e-3f;

// A translation is rounded by the size of all that went into it, for which `reach` stands.
static bool check_rows(const vec4s have[3], const Transform *want, float reach, Error *error)
{
    const float scale = transform_largest_scale(want) + TOLERANCE;
    for (int i = 0; i < 12; i++) {
        const float found = have[i / 4].raw[i % 4], wanted = want->rows[i / 4][i % 4];
        if (!(fabsf(found - wanted) <= TOLERANCE * (scale + (i % 4 == 3 ? reach : 0))))
            return failure(error, "the GPU has %g in row %d, column %d; the CPU %g", (double)found,
                           i / 4, i % 4, (double)wanted);
    }
    return true;
}

static float distance_moved(const Transform *transform)
{
    return glms_vec3_norm(transform_point(transform, v3(0, 0, 0)));
}

static bool check_pose(const Scene *scene, const Mover *mover, Moment moment, const vec4s *have,
                       Error *error)
{
    Pose pose = pose_at(scene, mover->clip, mover_moment(scene, mover, moment));
    const Joint *joints = scene->animation.joints;
    const uint32_t first_joint = scene->clips[mover->clip].first_joint;
    bool ok = true;
    for (uint32_t i = 0; ok && i < count_of(pose.joints); i++, have += 3) {
        const float reach =
            distance_moved(&pose.joints[i]) + transform_largest_scale(&pose.joints[i]) *
                                                  distance_moved(&joints[first_joint + i].offset);
        ok = check_rows(have, &pose.joints[i], reach, error) || failure_in(error, "joint %u", i);
    }
    for (uint32_t i = 0; ok && i < count_of(pose.weights); i++) {
        const float found = have[i / 4].raw[i % 4], wanted = pose.weights[i];
        if (!(fabsf(found - wanted) <= TOLERANCE * (1 + fabsf(wanted))))
            ok = failure(error, "morph weight %u: the GPU has %g, the CPU %g", i, (double)found,
                         (double)wanted);
    }
    pose_free(&pose);
    return ok;
}

static bool check_object(const Layout *layout, const Mover *mover, uint32_t index, Moment moment,
                         const GpuObject *have, Error *error)
{
    const GpuObject want = moved_object(layout, index, mover, moment);
    Transform transform;
    memcpy(transform.rows, want.rows, sizeof transform.rows);
    const float reach = distance_moved(&transform) + distance_moved(&mover->outer) +
                        want.scale * distance_moved(&mover->inner);
    if (!check_rows(have->rows, &transform, reach, error))
        return false;

    // Just as its scale passes zero, either winding is right.
    for (int side = -1; side <= 1 && have->model != want.model && moment.animated; side += 2) {
        const Moment near = AT_SECONDS(moment.seconds + side * (double)TOLERANCE);
        if (moved_object(layout, index, mover, near).model == have->model)
            return true;
    }
    return have->model == want.model || failure(error, "the GPU has its triangles reversed");
}

bool check_motion(Renderer *r, const GpuObject *objects, const Viewpoint *viewpoint, Error *error)
{
    const Layout *layout = r->layout;
    const Scene *scene = layout->scene;
    const Moment moment = {viewpoint->animated, viewpoint->seconds};
    Buffer *buffer = r->scene.animation.poses;
    vec4s *poses = allocate(buffer->bytes, 1);
    buffer_read(&r->gpu, buffer, 0, buffer->bytes, poses);
    uint32_t *stored_at = layout_stored_at(layout), unchecked = 0;
    bool ok = true;
    for (uint32_t i = 0; ok && i < count_of(scene->movers); i++) {
        const Mover *mover = &scene->movers[i];
        const uint32_t index = stored_at[mover->object];
        if (layout->objects[index].pose == unchecked) {
            ok = check_pose(scene, mover, moment, &poses[unchecked], error);
            unchecked += pose_size(&scene->clips[mover->clip]);
        }
        ok = (ok && check_object(layout, mover, index, moment, &objects[index], error)) ||
             failure_in(error, "object %u", mover->object);
    }
    free(stored_at);
    free(poses);
    return ok;
}
