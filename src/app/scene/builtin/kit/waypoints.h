#pragma once

#include "lib/scene/scene.h"

typedef struct {
    float seconds;
    vec3s eye, target;
} Waypoint;

// Adds a camera with the lens of the scene's first, which flies smoothly through the waypoints.
// Between two of them no coordinate leaves their range, so a flight along a street stays in it.
void waypoints_add_flight(Scene *scene, const Waypoint *waypoints, uint32_t count);
