// A scene by the name that a user gave: a built-in one, or a file.
#pragma once

#include "app/scene/coordinates.h"
#include "app/scene/read/read.h"

// What a user said of the sun. Zeros leave it as the scene has it.
typedef struct {
    bool is_off;
    vec3s towards; // unit
} SunRequest;

typedef struct {
    const char *name;
    bool has_objects; // or a built-in scene has its usual size
    uint32_t objects, batches;
    uint32_t scatter; // copies; 0 for the scene as it is
    ReadOptions read;
    const char *cache; // a folder or "off"; NULL for $ONEDRAW_CACHE, or else the usual folder
    SunRequest sun;
    const char *environment; // an .hdr file, or NULL
    // A glTF file whose animated cameras replace the scene's cameras, or a built-in scene's own
    // name for its flight; or NULL.
    const char *path;
    const char *output;   // a file that will be written, so the scene may not come from it; or NULL
    Scene (*build)(void); // if set, it makes the scene, and the name is only a title
} SceneRequest;

// A scene that does not fit is refused with the count that would, where possible before it is made.
bool scene_open(const SceneRequest *request, SceneCapacity capacity, Scene *scene, Error *error);

// Makes the animated cameras of `from`, which may be the scene itself, the scene's only ones.
void scene_take_paths(Scene *scene, Scene *from);

// What a user said of the camera.
typedef struct {
    bool has_eye, has_target;
    FilePoint eye, target;
    float fov;
    uint32_t number;
} CameraOptions;

// The same, in the scene's coordinates.
typedef struct {
    bool has_eye, has_target;
    vec3s eye, target;
    float fov;       // in radians; 0 for the camera's own
    uint32_t number; // of the scene's cameras, from 1; 0 for the first, if it has any
} CameraRequest;

CameraRequest camera_request(const Scene *scene, const CameraOptions *options);

// `aspect` is the picture's, for a view of the whole scene. Draw with camera_uncropped().
bool scene_camera(const Scene *scene, const CameraRequest *request, float aspect, Camera *camera,
                  Error *error);

// What that camera follows while the time runs. NULL if it is not animated, or was placed.
const CameraPath *scene_camera_path(const Scene *scene, const CameraRequest *request);

// `fov` is the request's. Draw with camera_uncropped().
Camera camera_on_path(const CameraPath *path, float fov, double seconds);
