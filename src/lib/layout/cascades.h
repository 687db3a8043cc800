// Where the shadow maps lie. The camera's view is cut into slices by depth, and each gets a map
// round the sphere that holds it (Valient, "Stable rendering of cascaded shadow maps", 2008). The
// sphere keeps its size as the camera turns, and moves by whole texels, so edges do not crawl.
// Knows no GL.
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
    float reach;     // the depth at which shadows end
    uint32_t size;   // of a map, in texels
    float lod_error; // in texels
} CascadeRequest;

typedef struct {
    GpuView view;   // keeps only what can shadow the slice
    int32_t box[4]; // the texels that the slice reads: x, y, width and height
} Cascade;

typedef struct {
    Cascade cascades[MAX_CASCADES];
    GpuShadows gpu;
    uint32_t size; // of a map, in texels
} Cascades;

// Holds every object, wherever it moves. If the scene has strays, it holds only the subject.
Ball cascades_scene_ball(const Layout *layout);

// For a picture of this size, drawn with this error in pixels.
CascadeRequest cascades_request(const Layout *layout, Ball scene, const Camera *camera,
                                uint32_t width, uint32_t height, float lod_error);

Cascades cascades_fit(const CascadeRequest *request);
