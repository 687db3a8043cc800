// A scene's animation as its file gave it: tracks that move a hierarchy of nodes. Nothing is worked
// out ahead, so it is right at every time and no larger than its keys.
#pragma once

#include "lib/scene/track.h"
#include "lib/scene/transform.h"

#define NO_NODE UINT32_MAX

// Its transform is its parent's * offset * translation * rotation * scale.
typedef struct {
    uint32_t parent;  // an earlier node, or NO_NODE
    Transform offset; // what stands still between the two
    Track tracks[PLACEMENT_PARTS];
    float longest_period; // of its tracks and its ancestors'
} AnimatedNode;

// Its transform is its node's * offset.
typedef struct {
    uint32_t node; // or NO_NODE
    Transform offset;
} Joint;

// The joints and morph weights that pose an object: a run of each in the Animation.
typedef struct {
    uint32_t first_joint, joint_count, first_weight, weight_count;
    float duration; // the longest period of the tracks that move it
} Clip;

// The arrays are stb_ds arrays.
typedef struct {
    float *keys;
    AnimatedNode *nodes;
    Joint *joints;
    Track *weights;
    bool has_rest_pose; // in its tracks; without one, a mover rests where it is at time 0
} Animation;

void animation_free(Animation *animation);

// A track that goes straight from key to key, and loops at the last.
Track animation_add_track(Animation *animation, const float *times, const float *values,
                          uint32_t count, uint32_t width);

// A track of width 0 leaves its part of the placement neutral. Returns the node's index.
uint32_t animation_add_node(Animation *animation, AnimatedNode node);

Clip animation_add_clip(Animation *animation, const Joint *joints, uint32_t joint_count,
                        const Track *weights, uint32_t weight_count);

float clip_longest_period(const Animation *animation, const Clip *clip);

// Relative to its parent.
Transform node_transform(const Animation *animation, uint32_t node, Moment moment);

// Takes a step for each ancestor. pose_at is quicker for all of a skin's joints.
Transform clip_joint(const Animation *animation, const Clip *clip, uint32_t joint, Moment moment);
