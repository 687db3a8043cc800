// A camera that moves. It owns its keys, so it can go from one scene to another.
#pragma once

#include "lib/scene/camera.h"
#include "lib/scene/clip.h"

typedef struct {
    uint32_t camera;     // which of the scene's cameras it moves
    Camera rest;         // its lens, and its place at a time when its node has no direction
    Animation animation; // with one joint, down whose -Z the camera looks
    double origin[3];    // of the animation, in the scene
    Track zoom;          // its fov or half_height, if the track has keys
    double duration;     // in seconds; it then starts again
    bool reaches_end;    // it starts again only after `duration`, since no object moves with it
} CameraPath;

void camera_path_free(CameraPath *path);

Camera camera_path_at(const CameraPath *path, double seconds);

// Puts the camera at the transform's origin, looking down its -Z. False if that has no direction.
bool camera_place(Camera *camera, const Transform *transform);
