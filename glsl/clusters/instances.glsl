#include "clusters/clusters.glsl"
#include "core/dispatch.glsl"

layout(std430) buffer Totals { GpuClusterCounters totals; uint wanted_pages[]; }; // a bit a node
layout(std430) buffer Instances { GpuClusteredInstance instances[]; };

// The tasks of raster/draw_small_clusters.comp lie past the others.
uint small_task_limit()
{
    return limits.cluster_tasks / 2;
}

// Of a task's 64 bits.
bool has_bit(uint bits[2], uint i)
{
    return ((i < 32 ? bits[0] : bits[1]) >> i % 32 & 1) != 0;
}

uint bits_below(uint bits[2], uint i)
{
    uint below = (1u << i % 32) - 1;
    return i < 32 ? bitCount(bits[0] & below) : bitCount(bits[0]) + bitCount(bits[1] & below);
}

uint bit_total(uint bits[2])
{
    return bitCount(bits[0]) + bitCount(bits[1]);
}
