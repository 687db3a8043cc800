// Where the shadow maps may lie. The camera's view is cut by depth, and each slice gets a map round
// the sphere that holds it (Valient, "Stable rendering of cascaded shadow maps", 2008). The sphere
// keeps its size as the camera turns, and moves by whole texels, so edges do not crawl. The GPU
// then takes the slices that it needs as cascades. Knows no GL.
#pragma once

#include "lib/layout/layout.h"

typedef struct {
    vec3s center;
    float radius;
} Ball;

typedef struct {
    Camera camera;
    float aspect;
    vec3s sun;
    Ball scene;
    float nearest;   // no surface in view has a lesser depth
    float reach;     // the depth at which shadows end
    uint32_t size;   // of a map, in texels
    float lod_error; // in texels
    uint32_t subpixel_bits;
} CascadeRequest;

typedef struct {
    GpuSlice slices[MAX_SLICES]; // nearest first
    uint32_t count;
    GpuShadows shadows; // with no cascades yet
    uint32_t size;      // of a map, in texels
} Slices;

// Holds every object, wherever it moves. If the scene has strays, it holds only the subject.
Ball cascades_scene_ball(const Layout *layout);

// For a picture of this size, drawn with this error in pixels.
CascadeRequest cascades_request(const Layout *layout, Ball scene, const Camera *camera,
                                uint32_t width, uint32_t height, float lod_error,
                                uint32_t subpixel_bits);

Slices slices_fit(const CascadeRequest *request);

// The most that the GPU can take from them.
static inline uint32_t cascade_count(const Slices *slices)
{
    return MIN(slices->count, MAX_CASCADES);
}
