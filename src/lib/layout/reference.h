// The CPU's twin of glsl/core/cull_object.glsl, operation for operation, so that the two agree on
// every object with no tolerance.
#pragma once

#include "lib/layout/layout.h"

typedef enum { KEPT, OUTSIDE_FRUSTUM, TOO_FAR } Fate;

typedef struct {
    Fate fate;
    uint32_t batch; // NO_BATCH unless kept
} Verdict;

// Relative to the eye.
typedef struct {
    vec3s center;
    float radius;
} Sphere;

Sphere reference_sphere(const Layout *layout, const GpuView *view, const GpuObject *object);
bool reference_in_frustum(const GpuView *view, Sphere sphere);
bool reference_in_range(const GpuView *view, Sphere sphere);
uint32_t reference_batch(const Layout *layout, const GpuView *view, const GpuObject *object,
                         Sphere sphere);

Verdict reference_cull(const Layout *layout, const GpuView *view, const GpuObject *object);

// For messages: how far the sphere would have to move to fail each test. Negative if it fails.
typedef struct {
    float frustum, distance;
} Margins;

Margins reference_margins(const GpuView *view, Sphere sphere);
