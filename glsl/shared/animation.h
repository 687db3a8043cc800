// The records of animation, for C and GLSL. Offsets count floats in the one buffer of keys.
#pragma once

// How a model deforms. There is one per model; all zero for a rigid one.
RECORD(GpuRig)
{
    uint32_t first_vertex;
    uint32_t vertex_count;
    uint32_t first_influence;
    uint32_t influence_count;
    uint32_t joint_count; // 0 without a skin
    uint32_t joints;      // [key][joint][12]
    uint32_t target_count;
    uint32_t weight_count;
    uint32_t weights; // [key][weight]
    uint32_t deltas;  // [target][vertex][6]
};

RECORD(GpuInfluence)
{
    uint32_t joint;
    float weight;
};

RECORD(GpuMover)
{
    vec4s outer[3];
    vec4s inner[3];
    uint32_t object;
    uint32_t times;
    uint32_t time_count;
    uint32_t joints;      // of the first key
    uint32_t joint_count; // 0 if the object keeps its transform
    float phase;
    float rest_key;
    float padding;
};
