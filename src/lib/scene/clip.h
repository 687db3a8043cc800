// A looping animation, baked: finished joint matrices and morph weights at each key, blended
// linearly between keys. The GPU can evaluate that for any object at any time with no hierarchy
// to walk, and the poses at the keys bound all those in between.
//
// A `key` of type float is a key's index plus the way to the next.
#pragma once

#include <stdint.h>

#include "lib/scene/transform.h"

// The arrays are stb_ds arrays. `joints` and `weights` have a row for each time, and with
// `has_rest_key` one more, which holds the rest pose. Without it the rest pose is that at time 0.
typedef struct {
    float *times; // from 0 to the loop's length, never falling; two equal times make a jump
    Transform *joints;
    float *weights;
    uint32_t joint_count, weight_count;
    bool has_rest_key;
} Clip;

void clip_free(Clip *clip);
uint32_t clip_key_count(const Clip *clip); // the rest key included
float clip_duration(const Clip *clip);

float clip_key_at(const Clip *clip, double seconds);
float clip_rest_key(const Clip *clip, float phase);

Transform clip_joint(const Clip *clip, float key, uint32_t joint);
float clip_weight(const Clip *clip, float key, uint32_t weight);
