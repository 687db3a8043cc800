// Where to stand to see a camera's frustum. Knows no GL.
#pragma once

#include "app/scene/open.h"

// Along the camera's axis: where the scene begins and ends. 0 < near < far.
typedef struct {
    float near, far;
} DepthRange;

DepthRange depth_range(const Camera *camera, Box bounds, float max_distance);

// Behind and above `frozen`, unless the request says otherwise. `max_distance` may be INFINITY.
Camera observer_of(const Camera *frozen, Box bounds, float max_distance,
                   const CameraRequest *request);
