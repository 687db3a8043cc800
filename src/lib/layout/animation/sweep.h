// Bounds on a transform that changes over time, for every node of an animation. They come from
// interval arithmetic and not from samples, so no pose can slip between them.
#pragma once

#include "lib/scene/clip.h"

// Holds every transform of a span of time, by how far each can be from one in the middle.
typedef struct {
    Transform middle;
    vec3s slide; // the most that the translation differs along each axis,
    float drift; // and in length
    float turn;  // the most that the linear part's difference stretches anything
    float scale; // the most that the linear part itself does
} Sweep;

// Which signs a determinant can have. Zero counts as positive.
enum { SIGN_POSITIVE = 1, SIGN_NEGATIVE = 2, SIGN_EITHER = 3 };

typedef struct {
    Sweep whole;  // at all times
    float period; // which its slices divide
    uint32_t signs;
} NodeSweep;

typedef struct {
    NodeSweep *nodes;
    Sweep *slices; // [node][slice_count]: equal shares of its period, and then the rest pose
    uint32_t slice_count;
} Sweeps;

Sweeps sweeps_build(const Animation *animation);
void sweeps_free(Sweeps *sweeps);

// These take any node of the animation, or NO_NODE.
Sweep sweeps_whole(const Sweeps *sweeps, uint32_t node);
uint32_t sweeps_joint_signs(const Sweeps *sweeps, const Joint *joint);

// Holds a box wherever the joint takes it.
Box sweeps_joint_box(const Sweeps *sweeps, const Joint *joint, Box box);
