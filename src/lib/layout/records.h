// The records that C shares with GLSL, with their std430 layout pinned. A test holds every field
// against the driver's own reflection.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/maths.h"

typedef struct {
    _Alignas(16) uint32_t raw[4];
} uvec4s;

#define RECORD(name)                                                                               \
    typedef struct name name;                                                                      \
    struct name

#include "shared/animation.h"
#include "shared/clusters.h"
#include "shared/core.h"
#include "shared/edits.h"
#include "shared/explain.h"
#include "shared/frozen.h"
#include "shared/lighting.h"
#include "shared/loose.h"
#include "shared/material.h"
#include "shared/occlusion.h"
#include "shared/packs.h"
#include "shared/picture.h"
#include "shared/scan.h"
#include "shared/shadows.h"
#include "shared/units.h"

#define PIN_SIZE(record, bytes) _Static_assert(sizeof(record) == (bytes), "size of " #record)
#define PIN_OFFSET(record, field, bytes)                                                           \
    _Static_assert(offsetof(record, field) == (bytes), "offset of " #record "." #field)

PIN_SIZE(DrawArraysCommand, 16);
PIN_OFFSET(DrawArraysCommand, base_instance, 12);
PIN_SIZE(DrawElementsCommand, 20);
PIN_OFFSET(DrawElementsCommand, base_vertex, 12);
PIN_OFFSET(DrawElementsCommand, base_instance, 16);
PIN_SIZE(DispatchCommand, 12);

// GLSL starts a vec3 on a multiple of 16, which C does not.
PIN_SIZE(GpuVertex, 40);
PIN_SIZE(GpuObject, 64);
PIN_SIZE(GpuModel, 64);
PIN_OFFSET(GpuModel, extent, 16);
PIN_SIZE(GpuBatch, 16);
PIN_SIZE(GpuGroup, 32);
PIN_SIZE(GpuView, 224);
PIN_OFFSET(GpuView, eye, 160);
PIN_OFFSET(GpuView, forward, 176);
PIN_OFFSET(GpuView, size, 192);
PIN_SIZE(GpuList, 16);
PIN_OFFSET(GpuCounters, draw_count, 0);
PIN_SIZE(GpuMap, 48);
PIN_SIZE(GpuMaterial, 816);
PIN_OFFSET(GpuMaterial, emissive, 16);
PIN_OFFSET(GpuMaterial, reflectance, 48);
PIN_SIZE(GpuPyramidView, 80);
PIN_SIZE(GpuSky, 128);
PIN_SIZE(GpuLighting, 176);
PIN_SIZE(GpuLight, 64);
PIN_SIZE(GpuLastPlace, sizeof(GpuObject));
PIN_SIZE(GpuCascade, 32);
PIN_SIZE(GpuMover, 128);
PIN_SIZE(GpuCluster, 64);
PIN_OFFSET(GpuCluster, extent, 16);
PIN_OFFSET(GpuCluster, cone_axis, 32);
PIN_SIZE(GpuNode, 96);
PIN_SIZE(GpuArrival, 16);
PIN_SIZE(GpuClusterLimits, 48);
