#include "lib/scene/pose.h"

// Many more poses than are wanted are looked at, but no more than fit MOST_FEATURES.
enum { CANDIDATES = 192, MOST_FEATURES = 1 << 22, FEATURES_PER_JOINT = 12 };

typedef struct {
    uint32_t key; // a node
    Transform value;
} KnownNode;

// Works out each node once, however many joints hang from it.
static Transform world_of(const Animation *animation, uint32_t node, Moment moment,
                          KnownNode **known)
{
    uint32_t *unknown = NULL;
    for (; node != NO_NODE && hmgeti(*known, node) < 0; node = animation->nodes[node].parent)
        arrput(unknown, node);
    Transform world = node == NO_NODE ? transform_identity() : hmget(*known, node);
    while (count_of(unknown) > 0) {
        node = arrpop(unknown);
        const Transform step = node_transform(animation, node, moment);
        world = transform_multiply(&world, &step);
        hmput(*known, node, world);
    }
    arrfree(unknown);
    return world;
}

Pose pose_at(const Scene *scene, uint32_t clip, Moment moment)
{
    const Animation *animation = &scene->animation;
    const Clip *source = &scene->clips[clip];
    Pose pose = {0};
    KnownNode *known = NULL;
    for (uint32_t i = 0; i < source->joint_count; i++) {
        const Joint *joint = &animation->joints[source->first_joint + i];
        const Transform world = world_of(animation, joint->node, moment, &known);
        arrput(pose.joints, transform_multiply(&world, &joint->offset));
    }
    hmfree(known);
    for (uint32_t i = 0; i < source->weight_count; i++) {
        const Track *track = &animation->weights[source->first_weight + i];
        arrput(pose.weights, track_sample(animation->keys, track, moment).of[0]);
    }
    return pose;
}

void pose_free(Pose *pose)
{
    arrfree(pose->joints);
    arrfree(pose->weights);
}

// Numbers that change when the pose changes a shape, but not when it only carries it about: the
// weights, and how each joint differs from the one before, seen from that one.
static void add_features(const Pose *pose, float **features)
{
    for (uint32_t i = 0; i < count_of(pose->weights); i++)
        arrput(*features, pose->weights[i]);
    if (pose->joints)
        arrput(*features, transform_largest_scale(&pose->joints[0]));
    for (uint32_t i = 1; i < count_of(pose->joints); i++)
        for (int feature = 0; feature < FEATURES_PER_JOINT; feature++) {
            const Transform *before = &pose->joints[i - 1], *joint = &pose->joints[i];
            const int axis = feature / 4, column = feature % 4;
            float sum = 0;
            for (int row = 0; row < 3; row++)
                sum += before->rows[row][axis] *
                       (joint->rows[row][column] - before->rows[row][column]);
            arrput(*features, sum);
        }
}

// Divides each feature that ranges over more than 1 by its range, so that units do not matter.
static void normalise_features(float *features, size_t count, size_t width)
{
    for (size_t feature = 0; feature < width; feature++) {
        float low = INFINITY, high = -INFINITY;
        for (size_t i = 0; i < count; i++) {
            low = fminf(low, features[i * width + feature]);
            high = fmaxf(high, features[i * width + feature]);
        }
        for (size_t i = 0; i < count && high - low > 1; i++)
            features[i * width + feature] /= high - low;
    }
}

// Candidate 0 is the rest pose. The others spread over the longest loop, each in a later lap of it,
// so that shorter loops are met at all their phases.
static Moment candidate_moment(const Scene *scene, uint32_t clip, uint32_t index, uint32_t count)
{
    if (index == 0)
        return scene->animation.has_rest_pose ? AT_REST : AT_SECONDS(0);
    const double share = MIN((index - 1.0) / MAX(count - 2, 1), 0.99999);
    return AT_SECONDS((double)scene->clips[clip].duration * (share + index));
}

// Takes, again and again, the candidate that is farthest from all those taken.
Pose *pose_samples(const Scene *scene, uint32_t clip, uint32_t most)
{
    const Clip *source = &scene->clips[clip];
    const uint32_t size = 1 + FEATURES_PER_JOINT * source->joint_count + source->weight_count;
    const uint32_t count = source->duration > 0 ? 2 + MIN(CANDIDATES, MOST_FEATURES / size) : 2;
    float *features = NULL, *distances = allocate(count, sizeof *distances);
    for (uint32_t i = 0; i < count; i++) {
        Pose pose = pose_at(scene, clip, candidate_moment(scene, clip, i, count));
        add_features(&pose, &features);
        pose_free(&pose);
        distances[i] = INFINITY;
    }
    const size_t width = arrlenu(features) / count;
    normalise_features(features, count, width);

    Pose *poses = NULL;
    for (uint32_t next = 0; count_of(poses) < most && distances[next] > 0;) {
        arrput(poses, pose_at(scene, clip, candidate_moment(scene, clip, next, count)));
        const uint32_t taken = next;
        for (uint32_t i = 0; i < count; i++) {
            float distance = 0;
            for (size_t k = 0; k < width; k++)
                distance += fabsf(features[i * width + k] - features[taken * width + k]);
            distances[i] = fminf(distances[i], distance);
        }
        for (uint32_t i = 0; i < count; i++)
            next = distances[i] > distances[next] ? i : next;
    }
    arrfree(features);
    free(distances);
    return poses;
}

void poses_free(Pose *poses)
{
    for (uint32_t i = 0; i < count_of(poses); i++)
        pose_free(&poses[i]);
    arrfree(poses);
}

static Transform blend_joints(const Mesh *mesh, const Pose *pose, uint32_t vertex)
{
    const Influence *influences = mesh_influences(mesh, vertex);
    Transform sum = {0};
    for (uint32_t i = 0; i < mesh->influence_count && influences[i].weight > 0; i++)
        for (int row = 0; row < 3; row++)
            for (int column = 0; column < 4; column++)
                sum.rows[row][column] +=
                    influences[i].weight * pose->joints[influences[i].joint].rows[row][column];
    return sum;
}

void pose_vertices(const Mesh *mesh, const Pose *pose, vec3s *positions, vec3s *normals)
{
    for (uint32_t i = 0; i < count_of(mesh->vertices); i++) {
        vec3s position = mesh->vertices[i].position, normal = mesh->vertices[i].normal;
        for (uint32_t target = 0; target < mesh->target_count; target++) {
            const MorphDelta *delta = &mesh_deltas(mesh, i)[target];
            position = v3_along(position, delta->position, pose->weights[target]);
            normal = v3_along(normal, delta->normal, pose->weights[target]);
        }
        const Transform skin = mesh->skin ? blend_joints(mesh, pose, i) : transform_identity();
        positions[i] = transform_point(&skin, position);
        if (normals)
            normals[i] = transform_normal(&skin, normal);
    }
}
