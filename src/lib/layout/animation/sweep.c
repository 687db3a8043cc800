// A node's loop is cut into slices of time. Within a slice its tracks stay in small ranges, which
// give a sweep, and that is multiplied by its parent's sweep of the same slice. Tracks that loop at
// another period can be anywhere in their loop at that time, so their whole range counts.
#include "lib/layout/animation/sweep.h"

#include "base/memory.h"
#include "base/parallel.h"

enum { SLICES_PER_KEY = 2, FEWEST_SLICES = 128, MOST_SLICES = 4096, ALL_SLICES = 1 << 18 };

// Allows for the GPU, which multiplies a chain of nodes from the other end.
static const float ROUNDING = 0x1p-20f;

static vec3s translation_of(const Transform *transform)
{
    return v3(transform->rows[0][3], transform->rows[1][3], transform->rows[2][3]);
}

static float length(vec3s v)
{
    return (float)sqrt((double)v.x * (double)v.x + (double)v.y * (double)v.y +
                       (double)v.z * (double)v.z);
}

static Sweep sweep_exactly(const Transform *transform)
{
    return (Sweep){.middle = *transform, .scale = transform_largest_scale(transform)};
}

// Once it may have turned that far, a middle of zero bounds it better.
static Sweep tightened(Sweep sweep)
{
    if (sweep.turn < sweep.scale)
        return sweep;
    for (int i = 0; i < 9; i++)
        sweep.middle.rows[i / 3][i % 3] = 0;
    sweep.turn = sweep.scale;
    return sweep;
}

static Sweep sweep_multiply(const Sweep *outer, const Sweep *inner)
{
    const float outer_size = transform_largest_scale(&outer->middle);
    const float arm = length(translation_of(&inner->middle)) + inner->drift;
    const float swing = (outer->turn + ROUNDING * outer->scale) * arm +
                        ROUNDING * length(translation_of(&outer->middle));
    Sweep product = {.middle = transform_multiply(&outer->middle, &inner->middle),
                     .drift = outer->drift + outer_size * inner->drift + swing,
                     .turn = (outer->turn + ROUNDING * outer->scale) * inner->scale +
                             outer_size * inner->turn};
    for (int axis = 0; axis < 3; axis++) {
        const float *row = outer->middle.rows[axis];
        const float carried = fabsf(row[0]) * inner->slide.x + fabsf(row[1]) * inner->slide.y +
                              fabsf(row[2]) * inner->slide.z;
        product.slide.raw[axis] = MIN(outer->slide.raw[axis] + carried + swing, product.drift);
    }
    product.scale = fminf(outer->scale * inner->scale * (1 + ROUNDING),
                          transform_largest_scale(&product.middle) + product.turn);
    return tightened(product);
}

static Sweep sweep_of_ranges(const TrackRange ranges[PLACEMENT_PARTS])
{
    Placement middle, spread;
    for (int part = 0; part < PLACEMENT_PARTS; part++)
        for (int i = 0; i < 4; i++) {
            middle.of[part][i] = ranges[part].high[i] / 2 + ranges[part].low[i] / 2;
            spread.of[part][i] = ranges[part].high[i] / 2 - ranges[part].low[i] / 2;
        }
    Sweep sweep = {.middle = placement_transform(&middle)};
    float growth = 0;
    for (int axis = 0; axis < 3; axis++) {
        sweep.slide.raw[axis] = spread.of[PLACEMENT_TRANSLATION][axis];
        growth = MAX(growth, spread.of[PLACEMENT_SCALE][axis]);
        sweep.scale = MAX(sweep.scale, fabsf(middle.of[PLACEMENT_SCALE][axis]) +
                                           spread.of[PLACEMENT_SCALE][axis]);
    }
    sweep.drift = length(sweep.slide);

    // Two quaternions at an angle a give rotations that differ by 2 sin(a).
    float radius = 0, distance = 0;
    for (int i = 0; i < 4; i++) {
        radius += spread.of[PLACEMENT_ROTATION][i] * spread.of[PLACEMENT_ROTATION][i];
        distance += middle.of[PLACEMENT_ROTATION][i] * middle.of[PLACEMENT_ROTATION][i];
    }
    const float sine = radius < distance && distance > 1e-30f ? sqrtf(radius / distance) : 1;
    sweep.turn = 2 * sine * sweep.scale + growth;
    return tightened(sweep);
}

static Sweep sweep_of_all(const Sweep *sweeps, uint32_t count)
{
    Box path = box_empty();
    for (uint32_t i = 0; i < count; i++) {
        const vec3s middle = translation_of(&sweeps[i].middle), slide = sweeps[i].slide;
        path = box_union(path, (Box){glms_vec3_sub(middle, slide), glms_vec3_add(middle, slide)});
    }
    Sweep all = {.middle = sweeps[0].middle, .slide = box_extent(path)};
    for (int axis = 0; axis < 3; axis++)
        all.middle.rows[axis][3] = box_center(path).raw[axis];
    for (uint32_t i = 0; i < count; i++) {
        Transform difference;
        for (int k = 0; k < 12; k++)
            difference.rows[k / 4][k % 4] =
                sweeps[i].middle.rows[k / 4][k % 4] - all.middle.rows[k / 4][k % 4];
        all.drift = fmaxf(all.drift, length(translation_of(&difference)) + sweeps[i].drift);
        all.turn = fmaxf(all.turn, transform_largest_scale(&difference) + sweeps[i].turn);
        all.scale = MAX(all.scale, sweeps[i].scale);
    }
    return tightened(all);
}

static uint32_t signs_times(uint32_t a, uint32_t b)
{
    return a == SIGN_EITHER || b == SIGN_EITHER ? SIGN_EITHER
           : a == b                             ? SIGN_POSITIVE
                                                : SIGN_NEGATIVE;
}

static uint32_t sign_of(const Transform *transform)
{
    return transform_mirrors(transform) ? SIGN_NEGATIVE : SIGN_POSITIVE;
}

static uint32_t local_signs(const Animation *animation, const AnimatedNode *node)
{
    const TrackRange scale = track_whole_range(animation->keys, &node->tracks[PLACEMENT_SCALE]);
    uint32_t signs = sign_of(&node->offset);
    for (int axis = 0; axis < 3; axis++)
        if (scale.low[axis] < 0)
            signs = signs_times(signs, scale.high[axis] > 0 ? SIGN_EITHER : SIGN_NEGATIVE);
    return signs;
}

typedef struct {
    const Animation *animation;
    Sweeps *sweeps;
} Job;

// Relative to the node's parent.
static void sweep_node(void *context, uint32_t index)
{
    const Job *job = context;
    const float *keys = job->animation->keys;
    const AnimatedNode *node = &job->animation->nodes[index];
    NodeSweep *result = &job->sweeps->nodes[index];
    result->signs = local_signs(job->animation, node);

    const uint32_t count = job->sweeps->slice_count - 1;
    Sweep *slices = &job->sweeps->slices[(size_t)index * (count + 1)];
    const Sweep offset = sweep_exactly(&node->offset);
    TrackRange ranges[PLACEMENT_PARTS];
    for (uint32_t slice = 0; slice < count; slice++) {
        const float from = result->period * ((float)slice / (float)count);
        const float to = result->period * ((float)(slice + 1) / (float)count);
        for (int part = 0; part < PLACEMENT_PARTS; part++) {
            const Track *track = &node->tracks[part];
            if (track->period == result->period)
                ranges[part] = track_range(keys, track, from, to);
            else if (slice == 0)
                ranges[part] = track_range(keys, track, 0, track->period);
        }
        const Sweep local = sweep_of_ranges(ranges);
        slices[slice] = sweep_multiply(&offset, &local);
    }
    const Transform rest = node_transform(job->animation, index,
                                          job->animation->has_rest_pose ? AT_REST : AT_SECONDS(0));
    slices[count] = sweep_exactly(&rest);
}

static void inherit(Sweeps *sweeps, uint32_t index, uint32_t parent)
{
    const uint32_t count = sweeps->slice_count;
    NodeSweep *node = &sweeps->nodes[index];
    Sweep *slices = &sweeps->slices[(size_t)index * count];
    if (parent != NO_NODE) {
        const NodeSweep *above = &sweeps->nodes[parent];
        for (uint32_t i = 0; i < count; i++) {
            const bool in_step = above->period == node->period || i == count - 1;
            slices[i] = sweep_multiply(
                in_step ? &sweeps->slices[(size_t)parent * count + i] : &above->whole, &slices[i]);
        }
        node->signs = signs_times(node->signs, above->signs);
    }
    node->whole = sweep_of_all(slices, count);
}

Sweeps sweeps_build(const Animation *animation)
{
    const uint32_t count = count_of(animation->nodes);
    Sweeps sweeps = {.nodes = allocate(count, sizeof(NodeSweep))};
    uint32_t slices = FEWEST_SLICES;
    for (uint32_t i = 0; i < count; i++) {
        const AnimatedNode *node = &animation->nodes[i];
        float period = 0;
        for (int part = 0; part < PLACEMENT_PARTS; part++) {
            period = MAX(period, node->tracks[part].count > 1 ? node->tracks[part].period : 0);
            slices = MAX(slices, SLICES_PER_KEY * MIN(node->tracks[part].count, MOST_SLICES));
        }
        const bool inherits = period == 0 && node->parent != NO_NODE;
        sweeps.nodes[i].period = inherits ? sweeps.nodes[node->parent].period : period;
    }
    sweeps.slice_count = 1 + MIN(MIN(slices, MOST_SLICES), 1 + ALL_SLICES / (count + 1));
    sweeps.slices = allocate((size_t)count * sweeps.slice_count, sizeof(Sweep));

    parallel_for(count, sweep_node, &(Job){animation, &sweeps});
    for (uint32_t i = 0; i < count; i++)
        inherit(&sweeps, i, animation->nodes[i].parent);
    return sweeps;
}

void sweeps_free(Sweeps *sweeps)
{
    free(sweeps->nodes);
    free(sweeps->slices);
}

Sweep sweeps_whole(const Sweeps *sweeps, uint32_t node)
{
    return node == NO_NODE ? (Sweep){.middle = transform_identity(), .scale = 1}
                           : sweeps->nodes[node].whole;
}

uint32_t sweeps_joint_signs(const Sweeps *sweeps, const Joint *joint)
{
    return signs_times(sign_of(&joint->offset),
                       joint->node == NO_NODE ? SIGN_POSITIVE : sweeps->nodes[joint->node].signs);
}

Box sweeps_joint_box(const Sweeps *sweeps, const Joint *joint, Box box)
{
    const Box at_node = transform_box(&joint->offset, box);
    if (joint->node == NO_NODE)
        return at_node;
    const float arm =
        length(glms_vec3_add(glms_vec3_abs(box_center(at_node)), box_extent(at_node)));
    Box all = box_empty();
    for (uint32_t i = 0; i < sweeps->slice_count; i++) {
        const Sweep *sweep = &sweeps->slices[(size_t)joint->node * sweeps->slice_count + i];
        const Transform middle = transform_multiply(&sweep->middle, &joint->offset);
        const Box moved = transform_box(&middle, box);
        const vec3s margin = glms_vec3_adds(sweep->slide, sweep->turn * arm);
        all = box_union(all,
                        (Box){glms_vec3_sub(moved.low, margin), glms_vec3_add(moved.high, margin)});
    }
    return all;
}
