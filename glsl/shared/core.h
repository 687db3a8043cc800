// The records of the core path, for C and GLSL. layout/records.h pins their sizes and offsets.
#pragma once

#include "shared/commands.h"

#define NO_BATCH 0xffffffffu
#define INDEX_IS_IN_BATCH 0x80000000u // it counts from the start of the batch, not of the buffer
#define NO_MATERIAL 0xffffffffu       // an object with it is hidden, or its slot is free

// Each model is in one tier, and each view culls only some tiers.
#define TIER_CASTING 1u // opaque, with a shadow
#define TIER_NOT_CASTING 2u
#define TIER_BLENDED 4u // see-through, with a shadow
#define TIER_CLEAR 8u   // and without
#define TIERS_CASTING 5u
#define TIERS_SEE_THROUGH 12u
#define TIERS_ALL 15u

#define MODEL_DOUBLE_SIDED 1u
#define MODEL_HAS_HOLES 2u // its material is masked or see-through
#define MODEL_DEFORMS 4u
#define MODEL_KINDS 4 // by the first two flags; each kind is drawn in a state of its own

RECORD(GpuVertex)
{
    float position[3];
    uint32_t normal;  // 10:10:10:2 signed
    float uv[4];      // two sets
    uint32_t color;   // sRGB, with a linear alpha
    uint32_t tangent; // as the normal; the last is the bitangent's sign, or 0 for no tangent
};

RECORD(GpuObject)
{
    vec4s rows[3]; // of its matrix
    uint32_t model;
    uint32_t material;
    float scale;   // the most that the matrix stretches anything
    uint32_t pose; // where its joints and morph weights start, if it is animated
};

// A mesh with a material: a batch per level of detail, finest first.
RECORD(GpuModel)
{
    vec3s center; // of the sphere and the box
    float radius;
    vec3s extent;
    uint32_t first_batch;
    uint32_t lod_count;
    uint32_t material;
    uint32_t geometry;
    uint32_t object_count;
    uint32_t tier;
    uint32_t rig; // where its GpuRig is, in words
    uint32_t casts_no_shadow;
    uint32_t flags; // of MODEL_
};

// What one command draws.
RECORD(GpuBatch)
{
    uint32_t first_index;
    uint32_t index_count;
    int32_t base_vertex;
    float error; // how far it strays from full detail
};

// Up to WORK_GROUP_SIZE neighbouring objects.
RECORD(GpuGroup)
{
    vec3s center;
    float radius;
    uint32_t
        first_object; // in the list of members, which is 0, 1, 2... until objects are regrouped
    uint32_t object_count;
    uint32_t shown_count; // of those that are not hidden,
    uint32_t tiers;       // and their tiers
};

// Shaders work relative to the eye, so precision does not depend on where the origin is.
RECORD(GpuView)
{
    mat4s to_clip;   // reversed Z: 1 at the near plane, 0 at the far
    vec4s planes[6]; // unit normals, pointing inwards
    vec3s eye;
    float max_distance;
    vec3s forward;
    float lod_slope; // the error allowed at a depth is lod_slope * depth + lod_floor
    vec2s size;      // in pixels
    float lod_floor;
    float snap; // in pixels: how far the rasteriser may move a vertex
    uint32_t tiers;
    uint32_t unused;
    vec2s padding;
};

// The length of a list, and the dispatch that covers it.
RECORD(GpuList)
{
    DispatchCommand dispatch;
    uint32_t count;
};

RECORD(GpuSurvivor)
{
    uint32_t object;
    uint32_t batch;
};

// A batch's share of the visible list, or a kept group's run of the objects.
RECORD(GpuRange)
{
    uint32_t count;
    uint32_t first;
};

// Zeroed before each cull.
RECORD(GpuCounters)
{
    uint32_t draw_count; // the atomic_uint, and the draw call's parameter
    uint32_t visible_count;
    GpuList groups;
    GpuList survivors;
    uint32_t kind_counts[MODEL_KINDS]; // of the commands, once they are sorted
};

// Totals of a frame. They reach the CPU later and steer nothing.
RECORD(GpuStatistics)
{
    uint32_t too_far;
    uint32_t occluded;
    uint32_t objects;
    uint32_t commands;
    uint32_t triangles[2]; // low and high word
    uint32_t clusters_tested;
    uint32_t clusters_drawn;
};
