// Moves the camera as the user steers it: flying, or orbiting a point. Knows no GL and no window.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "lib/scene/camera.h"

typedef struct {
    vec3s move;      // held keys, from -1 to 1: right, up, forward
    vec2s turn;      // held keys: right, up
    vec2s drag, pan; // the pointer's way, in window heights: right, up
    float wheel;     // notches away from the user
    bool fast;
} Steering;

typedef struct {
    Camera camera;
    bool orbiting;
    float focus; // how far ahead the orbit's centre is
    float speed; // of flying, in units a second

    Camera glide_from, glide_to;
    float glide_left; // from 1 down to 0
} Pilot;

// The speed and the orbit's centre fit a scene of that many objects in those bounds.
Pilot pilot_start(Camera camera, Box bounds, uint32_t objects);

// Carries the camera there smoothly, unless the user steers before it arrives.
void pilot_glide(Pilot *pilot, Camera to, Box bounds);

void pilot_steer(Pilot *pilot, const Steering *steering, float seconds);

// Turned to the right and up, in radians. It stops short of looking straight up or down.
Camera camera_steered(Camera camera, vec2s turn);

// camera_framing, moved as close as the corners of `bounds` allow: a flat scene fills the picture.
Camera camera_fitting(Box bounds, float fov, float aspect);

// Turned to a sphere, and moved towards or away from it until the sphere fits the picture.
Camera camera_approaching(Camera camera, vec3s center, float radius, float aspect);

// Whether it moves or turns the camera.
bool steering_moves(const Steering *steering);
