// The sun's shadow maps, for C and GLSL.
#pragma once

#include "shared/core.h"

#define MAX_SLICES 16       // of the view's depth, that the CPU offers
#define MAX_CASCADES 6      // that the GPU takes from them
#define CASCADE_FADE 0.125f // the share of its depth over which a cascade gives way to the next

#define RECEIVER_TILE_BITS 3 // receivers are noted in tiles of 8 x 8 texels

// Casters may lie far nearer the sun than a map's cube. With the receivers' depths scaled so,
// theirs stay under 1, which the occlusion test takes for the near plane.
#define RECEIVER_DEPTH_SCALE (1.0f / (1 << 24))

// Where a map lies.
RECORD(GpuCascade)
{
    vec4s fit;      // from the sun's axes to the map's unit cube: times w, plus xyz
    float end;      // the depth along the camera's axis at which it ends
    uint32_t slice; // that it was taken from
    vec2s padding;
};

// A cascade that may be drawn. It holds all that the camera sees, from the eye to its end.
RECORD(GpuSlice)
{
    GpuView view;
    GpuCascade cascade;
};

// Positions are relative to the camera's eye.
RECORD(GpuShadows)
{
    vec4s axes[3]; // of the maps: right, up and towards the sun
    GpuCascade cascades[MAX_CASCADES];
    uint32_t count;
    float texel; // in the unit cube
    vec2s padding;
};

// The cascades that are drawn together. A shader that takes this block for one GpuView sees the
// widest, which holds the receivers of them all.
#define CASCADE_SHIFT 29 // an index into `views` goes above an object's
RECORD(GpuCascadeViews)
{
    GpuView widest;
    GpuView views[MAX_CASCADES];
    uint32_t first; // the cascade of views[0]
    uint32_t count;
    vec2s padding;
};

// For the compute rasteriser: a command's triangles, over all of its instances, go in packs.
#define CASTER_PACK 128
RECORD(GpuCasterRun)
{
    uint32_t first_pack;
    uint32_t first_index;
    uint32_t triangle_count; // of an instance
};

// The part of a large triangle that lies in one block of a map.
#define CASTER_BLOCK 64 // texels a side
#define MOST_CASTER_BLOCKS 0x100000u
RECORD(GpuCasterBlock)
{
    uint32_t object; // with its cascade
    uint32_t first_index;
    uint32_t place; // y above x, 16 bits each
};
