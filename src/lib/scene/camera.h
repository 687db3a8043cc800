#pragma once

#include "base/maths.h"

typedef struct {
    vec3s eye, forward, up; // forward and up are of unit length and perpendicular
    float fov;              // vertical, in radians; 0 makes the camera orthographic
    float half_height;      // of an orthographic view
    float aspect;           // the least width over height that must be seen; 0 for any
    vec2s shift;            // of a picture that is off centre, in halves of its width and height
    float stretch;          // how much wider than high a pixel is, less 1
    float near, far;        // far may be INFINITY, if the camera is perspective
} Camera;

// Perspective, with +Y up and no far plane.
Camera camera_looking_at(vec3s eye, vec3s target, float fov, float near);

// Sees all of `bounds`, from above and to the side.
Camera camera_framing(Box bounds, float fov, float aspect);

// For a picture of this width over height: sees more above and below, if it would otherwise lose
// the sides that `camera.aspect` asks for.
Camera camera_uncropped(Camera camera, float aspect);

// Turned on the spot about +Y.
Camera camera_turned(Camera camera, float radians);

vec3s camera_right(const Camera *camera);

// Of what it sees at a depth along its axis.
float camera_half_height(const Camera *camera, float depth);
