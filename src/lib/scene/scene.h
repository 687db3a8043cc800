// A scene as readers and generators make it: plain arrays, in glTF's conventions (+Y up,
// counter-clockwise front faces, linear colours, UV origin at the top left). Every pointer to
// several things is an stb_ds array that the scene owns.
#pragma once

#include "base/memory.h"
#include "lib/scene/camera_path.h"
#include "lib/scene/light.h"
#include "lib/scene/material.h"
#include "lib/scene/mesh.h"
#include "lib/scene/names.h"

typedef struct {
    Transform transform; // in the rest pose
    uint32_t mesh, material;
    bool casts_no_shadow;
} Object;

// Animates one object. A skinned mesh keeps its transform and is bent by the clip's joints. Any
// other is placed at outer * joint 0 * inner, if the clip has a joint.
typedef struct {
    Transform outer, inner;
    uint32_t object, clip;
    float phase; // seconds added to the time; movers with one clip and phase share a pose
} Mover;

typedef struct {
    Mesh *meshes;
    Material *materials;
    Image *images;
    Object *objects;
    Animation animation;
    Clip *clips;
    Mover *movers; // at most one per object; each skinned or morphed object has one
    Camera *cameras;
    CameraPath *paths; // of those that are animated
    double
        origin[3]; // of the scene, in the file's coordinates: floats are too coarse for a survey's
    Light *lights;
    Weather weather;
    Panorama panorama;
    Names names;
    float draw_distance;      // 0 for none
    uint64_t skipped_objects; // points and lines, which are not drawn
} Scene;

// How many the GPU's buffers can hold.
typedef struct {
    uint32_t objects, movers;
} SceneCapacity;

Scene scene_empty(void);
void scene_free(Scene *scene);
void scene_remove_cameras(Scene *scene);

// Whether the mover changes its object's transform.
bool mover_is_rigid(const Scene *scene, const Mover *mover);

// Where the mover's clip stands at a moment of the scene.
Moment mover_moment(const Scene *scene, const Mover *mover, Moment moment);

// Its object's transform at a moment of the scene.
Transform mover_transform(const Scene *scene, const Mover *mover, Moment moment);

// Whether its object's triangles are then reversed. A skin goes by its first joint.
bool mover_mirrors(const Scene *scene, const Mover *mover, Moment moment);
