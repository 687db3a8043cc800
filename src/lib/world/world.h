// What stands behind onedraw.h. While a world loads, its calls only fill a Scene, which od_build
// lays out in one go. The first change after that starts the Editor, which patches the layout and
// the GPU's copy of it.
//
// A call that cannot go on leaves through world_fail, as does running out of memory. So each call
// first checks and reserves, and changes things only in steps that cannot fail.
#pragma once

#include "base/escape.h"
#include "lib/onedraw.h"
#include "lib/renderer.h"
#include "lib/world/handles.h"

typedef struct Editor Editor;

// In an object's Handle.value, beside its index in the scene or, once built, its slot in the
// layout.
#define OBJECT_IS_MIRRORED 0x80000000u
#define OBJECT_IS_ANIMATED 0x40000000u // by od_animate
#define OBJECT_HAS_HAD_LIGHT 0x20000000u
#define OBJECT_INDEX 0x1fffffffu

// Beside each of the scene's lights.
typedef struct {
    uint64_t object; // the id of the one that it follows, or 0
    uint32_t handle; // its own handle's index
} LightLink;

struct OdWorld {
    // They outlive the world. A mesh's, texture's or material's handle has the index that it has
    // here.
    Scene *scene;
    Layout *layout;
    Programs *programs;
    ShapeOptions options;
    uint32_t geometry_budget;

    Handles meshes, textures, materials, objects, lights; // a mesh's value is its number of joints
    LightLink *light_links;
    bool is_built, has_new_panorama;
    bool waits_for_pages; // in the next draw
    struct PosedObject {
        Object object;
        uint32_t handle;
    } * posed; // added while loading, and waiting for the editor

    Mesh reading; // a call's copy of its argument, so that one that fails does not lose it
    Scene reading_animation; // likewise

    Renderer *renderer; // from the first draw or edit
    Editor *editor;     // from the first edit
    ViewState *views[OD_MAX_VIEWS];
    FrameReport latest_report;
    OdError error;
};

// `scene` and `layout` start empty, and `programs` is needed from the first upload on.
void world_start(OdWorld *world, Scene *scene, Layout *layout, ShapeOptions options);

// Frees what it has on the GPU, or all that it has but the scene and the layout.
void world_unload(OdWorld *world);
void world_free(OdWorld *world);

// od_mesh_add without the copy and the checks, for a mesh that a reader has made. Leaves it empty.
OdMesh world_take_mesh(OdWorld *world, Mesh *mesh);

// Each does the steps before it too, unless they are done.
void world_build(OdWorld *world);
Renderer *world_upload(OdWorld *world);
Editor *world_edit(OdWorld *world);

// Before a frame: sends what has changed.
bool world_flush(OdWorld *world, Error *error);

_Noreturn void world_fail(OdWorld *world, OdResult code, const char *format, ...) PRINTF_LIKE(3);

// Fails with the context's fault, if it has one.
void world_check_gpu(OdWorld *world);

// Opens a function that may fail. It then returns `failed`.
#define WORLD_CALL(world, failed)                                                                  \
    ESCAPE_HERE(escape)                                                                            \
    {                                                                                              \
        world_note_escape(world, &escape);                                                         \
        return failed;                                                                             \
    }

void world_note_escape(OdWorld *world, const Escape *escape);
