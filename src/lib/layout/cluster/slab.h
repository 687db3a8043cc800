// A GpuCluster's slab: the space between two planes across its cone's axis. A patch of surface
// fills little of its box, and lies in a thin slab.
#pragma once

#include "lib/layout/records.h"

// Along the axis, from the cluster's centre.
typedef struct {
    float low, high;
} Slab;

// Needs the cluster's box. Rounds outwards, by what bounds_of_box allows for too.
static inline void set_slab(GpuCluster *cluster, Slab slab)
{
    const float radius = glms_vec3_norm(cluster->extent);
    const float slack = 1e-3f * radius + 1e-5f * glms_vec3_norm_one(cluster->center);
    const float low = fmaxf(floorf((slab.low - slack) / radius * INT16_MAX), -INT16_MAX);
    const float high = fminf(ceilf((slab.high + slack) / radius * INT16_MAX), INT16_MAX);
    cluster->slab = (uint16_t)(int16_t)low | (uint32_t)(uint16_t)(int16_t)high << 16;
}

static inline Slab slab_of(const GpuCluster *cluster)
{
    const float unit = glms_vec3_norm(cluster->extent) / INT16_MAX;
    return (Slab){unit * (int16_t)(cluster->slab & 0xffff), unit * (int16_t)(cluster->slab >> 16)};
}
