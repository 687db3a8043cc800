// A flight is a list of cameras with their times, as the window records them or a built-in scene
// plans them. It can be followed as a path, or saved as a glTF file.
#pragma once

#include "lib/scene/scene.h"

// All arrays are stb_ds arrays with an entry for each key. Start from zeros.
typedef struct {
    Camera first; // gives the lens
    double start; // the caller's time of the first key
    float *times; // rising from 0
    vec3s *eyes;
    versors *rotations;
    float *zooms; // fov, or half_height if the first camera is orthographic
    bool is_zooming;
} Flight;

// `seconds` may be by any clock. A key that is not later than the last is left out.
void flight_add(Flight *flight, double seconds, const Camera *camera);
void flight_free(Flight *flight);

// Goes straight from key to key. The flight must have one.
CameraPath flight_path(const Flight *flight);

// As a binary glTF with one animated camera, in the coordinates of the file that `scene` came from.
bool flight_save(const Flight *flight, const Scene *scene, const char *path, Error *error);
