#include "lib/layout/animation/motion.h"

// Of a clip's first joint, over all keys. Blending between keys stays inside these.
struct ClipSweep {
    Box path;
    float scale;
    bool mirrored, unmirrored;
};

static ClipSweep sweep_of(const Clip *clip)
{
    ClipSweep sweep = {.path = box_empty()};
    for (uint32_t key = 0; clip->joint_count > 0 && key < clip_key_count(clip); key++) {
        const Transform *joint = &clip->joints[(size_t)key * clip->joint_count];
        const float scale = transform_largest_scale(joint);
        sweep.path = box_with(sweep.path, transform_point(joint, v3(0, 0, 0)));
        sweep.scale = MAX(sweep.scale, scale);
        sweep.mirrored |= transform_mirrors(joint);
        sweep.unmirrored |= scale > 0 && !transform_mirrors(joint);
    }
    return sweep;
}

Motion motion_analyse(const Scene *scene)
{
    Motion motion = {.scene = scene, .sweeps = allocate(count_of(scene->clips), sizeof(ClipSweep))};
    for (uint32_t i = 0; i < count_of(scene->clips); i++)
        motion.sweeps[i] = sweep_of(&scene->clips[i]);
    if (scene->movers)
        motion.object_movers = allocate(count_of(scene->objects), sizeof *motion.object_movers);
    for (uint32_t i = 0; i < count_of(scene->movers); i++)
        motion.object_movers[scene->movers[i].object] = &scene->movers[i];
    return motion;
}

void motion_free(Motion *motion)
{
    free(motion->object_movers);
    free(motion->sweeps);
}

static const Mover *mover_of(const Motion *motion, uint32_t object)
{
    return motion->object_movers ? motion->object_movers[object] : NULL;
}

uint32_t motion_winding(const Motion *motion, uint32_t object)
{
    const Mover *mover = mover_of(motion, object);
    bool mirrored = transform_mirrors(&motion->scene->objects[object].transform);
    if (!mover)
        return mirrored ? WINDING_MIRRORED : 0;

    if (mover_is_rigid(motion->scene, mover))
        mirrored = transform_mirrors(&mover->outer) != transform_mirrors(&mover->inner);
    const ClipSweep *sweep = &motion->sweeps[mover->clip];
    if (sweep->mirrored && sweep->unmirrored) // it turns inside out on the way
        return WINDING_BOTH;
    return mirrored != sweep->mirrored ? WINDING_MIRRORED : 0;
}

uint32_t motion_deforming_clip(const Motion *motion, uint32_t object)
{
    const Mover *mover = mover_of(motion, object);
    const Scene *scene = motion->scene;
    return mover && mesh_deforms(&scene->meshes[scene->objects[object].mesh]) ? mover->clip : 0;
}

float motion_rest_key(const Motion *motion, uint32_t object)
{
    const Mover *mover = mover_of(motion, object);
    return mover ? clip_rest_key(&motion->scene->clips[mover->clip], mover->phase) : 0;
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

    // Wherever the joint is on its path, and however it has turned.
    const ClipSweep *sweep = &motion->sweeps[mover->clip];
    reach = moved(reach, &mover->inner);
    const float arm = (glms_vec3_norm(reach.center) + reach.radius) * sweep->scale;
    reach = (Reach){box_center(sweep->path), glms_vec3_norm(box_extent(sweep->path)) + arm,
                    reach.scale * sweep->scale};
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

static vec2s *weight_ranges(const Mesh *mesh, const Clip *clip)
{
    vec2s *ranges = allocate(mesh->target_count, sizeof *ranges);
    for (uint32_t target = 0; target < mesh->target_count; target++)
        for (uint32_t key = 0; key < clip_key_count(clip); key++) {
            const float weight = clip_weight(clip, (float)key, target);
            ranges[target].x = key == 0 ? weight : MIN(ranges[target].x, weight);
            ranges[target].y = key == 0 ? weight : MAX(ranges[target].y, weight);
        }
    return ranges;
}

// A skinned vertex is a weighted mean of where its joints, at two keys, would each put it. So it
// stays within the boxes of each joint's vertices, moved by that joint at every key.
Bounds deformed_bounds(const Mesh *mesh, const Clip *clip)
{
    const uint32_t joint_count = mesh->skin ? clip->joint_count : 0;
    Box *joint_boxes = allocate(joint_count, sizeof *joint_boxes);
    for (uint32_t joint = 0; joint < joint_count; joint++)
        joint_boxes[joint] = box_empty();

    Box all = box_empty();
    vec2s *ranges = weight_ranges(mesh, clip);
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
    for (uint32_t joint = 0; joint < joint_count; joint++)
        for (uint32_t key = 0; !box_is_empty(joint_boxes[joint]) && key < clip_key_count(clip);
             key++) {
            const Transform *pose = &clip->joints[(size_t)key * joint_count + joint];
            all = box_union(all, transform_box(pose, joint_boxes[joint]));
            stretch = fmaxf(stretch, transform_largest_scale(pose));
        }
    free(joint_boxes);

    Bounds bounds = bounds_of_box(all);
    bounds.stretch = stretch;
    return bounds;
}
