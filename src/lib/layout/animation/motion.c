#include "lib/layout/animation/motion.h"

static uint32_t *assign_poses(const Scene *scene)
{
    typedef struct {
        uint32_t clip;
        float phase;
    } PoseKey;
    struct {
        PoseKey key;
        uint32_t value;
    } *starts = NULL;
    uint32_t *poses = allocate(count_of(scene->movers), sizeof *poses), end = 0;
    for (uint32_t i = 0; i < count_of(scene->movers); i++) {
        const PoseKey key = {scene->movers[i].clip, scene->movers[i].phase};
        const ptrdiff_t found = hmgeti(starts, key);
        poses[i] = found < 0 ? end : starts[found].value;
        if (found < 0) {
            hmput(starts, key, end);
            end += pose_size(&scene->clips[key.clip]);
        }
    }
    hmfree(starts);
    return poses;
}

Motion motion_analyse(const Scene *scene)
{
    Motion motion = {.scene = scene,
                     .mover_poses = assign_poses(scene),
                     .sweeps = sweeps_build(&scene->animation)};
    if (scene->movers)
        motion.object_movers = allocate(count_of(scene->objects), sizeof *motion.object_movers);
    for (uint32_t i = 0; i < count_of(scene->movers); i++)
        motion.object_movers[scene->movers[i].object] = &scene->movers[i];
    return motion;
}

void motion_free(Motion *motion)
{
    free(motion->object_movers);
    free(motion->mover_poses);
    sweeps_free(&motion->sweeps);
}

static const Joint *joint_of(const Scene *scene, uint32_t clip, uint32_t joint)
{
    return &scene->animation.joints[scene->clips[clip].first_joint + joint];
}

static const Mover *mover_of(const Motion *motion, uint32_t object)
{
    return motion->object_movers ? motion->object_movers[object] : NULL;
}

uint32_t motion_winding(const Motion *motion, uint32_t object)
{
    const Mover *mover = mover_of(motion, object);
    bool mirrored = transform_mirrors(&motion->scene->objects[object].transform);
    if (!mover || motion->scene->clips[mover->clip].joint_count == 0)
        return mirrored ? WINDING_MIRRORED : 0;

    const uint32_t signs =
        sweeps_joint_signs(&motion->sweeps, joint_of(motion->scene, mover->clip, 0));
    if (signs == SIGN_EITHER)
        return WINDING_FLIPS |
               (mover_mirrors(motion->scene, mover, AT_REST) ? WINDING_MIRRORED : 0);
    if (mover_is_rigid(motion->scene, mover)) // its scale at rest may be zero
        mirrored = transform_mirrors(&mover->outer) != transform_mirrors(&mover->inner);
    return mirrored != (signs == SIGN_NEGATIVE) ? WINDING_MIRRORED : 0;
}

uint32_t motion_deforming_clip(const Motion *motion, uint32_t object)
{
    const Mover *mover = mover_of(motion, object);
    const Scene *scene = motion->scene;
    return mover && mesh_deforms(&scene->meshes[scene->objects[object].mesh]) ? mover->clip : 0;
}

uint32_t motion_pose(const Motion *motion, uint32_t object)
{
    const Mover *mover = mover_of(motion, object);
    return mover ? motion->mover_poses[mover - motion->scene->movers] : 0;
}

static Reach moved(Reach reach, const Transform *transform)
{
    const float scale = transform_largest_scale(transform);
    const vec3s center = transform_point(transform, reach.center);
    // The GPU subtracts the eye before it adds the translation, and so rounds differently.
    const float rounding = 0x1p-20f * glms_vec3_max(glms_vec3_abs(center));
    return (Reach){center, reach.radius * scale + rounding, reach.scale * scale};
}

Reach motion_reach(const Motion *motion, uint32_t object, vec3s center, float radius)
{
    const Mover *mover = mover_of(motion, object);
    Reach reach = {center, radius, 1};
    if (!mover || !mover_is_rigid(motion->scene, mover))
        return moved(reach, &motion->scene->objects[object].transform);

    const Joint *joint = joint_of(motion->scene, mover->clip, 0);
    const Transform to_node = transform_multiply(&joint->offset, &mover->inner);
    const Sweep sweep = sweeps_whole(&motion->sweeps, joint->node);
    reach = moved(reach, &to_node);
    reach = (Reach){transform_point(&sweep.middle, reach.center),
                    sweep.drift + sweep.turn * glms_vec3_norm(reach.center) +
                        sweep.scale * reach.radius,
                    sweep.scale * reach.scale};
    return moved(reach, &mover->outer);
}

// Where the clip's morph weights can take a vertex. `ranges` holds each weight's least and most.
static Box morphed_box(const Mesh *mesh, const vec2s *ranges, uint32_t vertex)
{
    Box box = {mesh->vertices[vertex].position, mesh->vertices[vertex].position};
    for (uint32_t target = 0; target < mesh->target_count; target++) {
        const vec3s delta = mesh_deltas(mesh, vertex)[target].position;
        const vec3s a = glms_vec3_scale(delta, ranges[target].x);
        const vec3s b = glms_vec3_scale(delta, ranges[target].y);
        box.low = glms_vec3_add(box.low, glms_vec3_minv(a, b));
        box.high = glms_vec3_add(box.high, glms_vec3_maxv(a, b));
    }
    return box;
}

static vec2s *weight_ranges(const Animation *animation, const Clip *clip)
{
    vec2s *ranges = allocate(clip->weight_count, sizeof *ranges);
    for (uint32_t i = 0; i < clip->weight_count; i++) {
        const TrackRange range =
            track_whole_range(animation->keys, &animation->weights[clip->first_weight + i]);
        ranges[i] = (vec2s){{range.low[0], range.high[0]}};
    }
    return ranges;
}

// A skinned vertex is a weighted mean of where its joints would each put it. So it stays within
// the boxes of each joint's vertices, wherever that joint takes them.
Bounds deformed_bounds(const Motion *motion, const Mesh *mesh, uint32_t clip)
{
    const Scene *scene = motion->scene;
    const uint32_t joint_count = mesh->skin ? scene->clips[clip].joint_count : 0;
    Box *joint_boxes = allocate(joint_count, sizeof *joint_boxes);
    for (uint32_t joint = 0; joint < joint_count; joint++)
        joint_boxes[joint] = box_empty();

    Box all = box_empty();
    vec2s *ranges = weight_ranges(&scene->animation, &scene->clips[clip]);
    for (uint32_t vertex = 0; vertex < count_of(mesh->vertices); vertex++) {
        const Box box = morphed_box(mesh, ranges, vertex);
        if (!mesh->skin)
            all = box_union(all, box);
        for (uint32_t i = 0; i < mesh->influence_count; i++) {
            Box *joint_box = &joint_boxes[mesh_influences(mesh, vertex)[i].joint];
            if (mesh_influences(mesh, vertex)[i].weight > 0)
                *joint_box = box_union(*joint_box, box);
        }
    }
    free(ranges);

    float stretch = mesh->skin ? 0 : 1;
    for (uint32_t i = 0; i < joint_count; i++) {
        if (box_is_empty(joint_boxes[i]))
            continue;
        const Joint *joint = joint_of(scene, clip, i);
        all = box_union(all, sweeps_joint_box(&motion->sweeps, joint, joint_boxes[i]));
        stretch = fmaxf(stretch, sweeps_whole(&motion->sweeps, joint->node).scale *
                                     transform_largest_scale(&joint->offset));
    }
    free(joint_boxes);

    Bounds bounds = bounds_of_box(all);
    bounds.stretch = stretch;
    return bounds;
}
