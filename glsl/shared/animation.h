// The records of animation, for C and GLSL. docs/animation.md says how they fit together.
#pragma once

#define NO_LINK 0xffffffffu

#define TRACK_LINEAR 0
#define TRACK_STEP 1
#define TRACK_CUBIC 2

// As in scene/track.h, but its elements lie side by side, in one page of keys.
RECORD(GpuTrack)
{
    vec4s rest;
    uint32_t count;
    uint32_t times;
    uint32_t values;
    uint32_t width;
    uint32_t interpolation;
    float period;
    uint32_t padding[2];
};

// A track at one phase.
RECORD(GpuSample)
{
    uint32_t track;
    float phase;
    uint32_t destination; // in the poses, in floats
};

// An animated node at one phase.
RECORD(GpuLink)
{
    uint32_t parent;    // or NO_LINK
    uint32_t offset;    // an index of a matrix
    uint32_t placement; // in the poses: its translation, rotation and scale
};

// A joint of one pose.
RECORD(GpuJoint)
{
    uint32_t link; // or NO_LINK
    uint32_t offset;
    uint32_t destination; // in the poses: the three rows of its matrix
};

// An object that follows the first joint of its pose.
RECORD(GpuMover)
{
    vec4s outer[3];
    vec4s inner[3];
    uint32_t object;
    uint32_t joint;     // in the poses
    uint32_t rigid;     // 0 if it keeps its transform, and only its winding follows
    uint32_t models[2]; // while the joint does not mirror, and while it does
    uint32_t padding[3];
};

// How a model deforms. The buffer of rigs starts with one for each model, all zero for a rigid one,
// and they point to words further on in it.
RECORD(GpuRig)
{
    uint32_t first_vertex;
    uint32_t vertex_count;
    uint32_t influences; // [vertex][influence_count][joint, weight], heaviest first
    uint32_t influence_count;
    uint32_t deltas; // [target_count][vertex][delta_size]
    uint32_t target_count;
    uint32_t delta_size; // 6 for a position and a normal, 9 with a tangent
    uint32_t weights;    // where they start in a pose
};
