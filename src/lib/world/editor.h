// Changes a scene that is already on the GPU. It keeps the layout's small arrays up to date, hands
// out places in the GPU's buffers from pools, and uploads only what has changed.
//
//   editor.c      starts it, and sends each frame's changes
//   objects.c     slots, moves and poses
//   models.c      a model for each mesh and material that objects pair
//   geometries.c  meshes in the vertex, index and cluster buffers
//   builder.c     levels of detail, on another thread
//
// The layout's vertices and indices stay as they were built. So do its objects' matrices, unless
// `mirrors_moves` is set, and its groups, which become infinite.
#pragma once

#include "lib/gpu/uploads.h"
#include "lib/layout/animation/pose_bounds.h"
#include "lib/world/builder.h"
#include "lib/world/world.h"

// Where one of the layout's geometries is on the GPU.
typedef struct {
    Run runs[GEOMETRY_POOLS];
    Bounds bounds;
    uint32_t level_count; // 0 if its entry is free
    GpuBatch levels[MAX_LOD_LEVELS];
    GpuBatchClusters clusters[MAX_LOD_LEVELS];
    uint32_t serial;  // rises when it is replaced, so that a build for the old one is dropped
    bool is_animated; // by od_animate, which no later object can be
    bool awaits_build;
} GeometryPlace;

// Eight bytes, which hash quickly.
typedef struct {
    uint32_t mesh : 31, mirrored : 1, material : 31, casts_no_shadow : 1;
} ModelKey;

static inline ModelKey model_key(uint32_t mesh, uint32_t material, bool mirrored,
                                 bool casts_no_shadow)
{
    return (ModelKey){mesh & INT32_MAX, mirrored, material & INT32_MAX, casts_no_shadow};
}

typedef struct {
    ModelKey key;
    uint32_t shown; // objects that are not hidden
    bool is_stale;  // on the GPU
    bool is_free;
} ModelState;

enum { WINDINGS = 2 }; // mirrored or not
#define NO_MESH UINT32_MAX

typedef struct {
    uint32_t geometries[WINDINGS]; // from 1
    bool is_built;                 // layout->shapes has all its levels
    bool has_pose_bounds;
    PoseBounds pose_bounds; // of a skinned or morphed mesh
    Box poses;              // holds it in every pose that an object has had
} MeshState;

enum { SAMPLED_PLACES = 128 };

struct Editor {
    OdWorld *world;
    Renderer *renderer;
    Gpu *gpu;
    Layout *layout;
    Scene *scene;
    Uploads uploads, move_uploads;
    Pool *pools; // the GpuScene's

    // The rest are stb_ds arrays and maps.
    MeshState *meshes;
    GeometryPlace *places; // per geometry
    struct {
        ModelKey key;
        uint32_t value;
    } * model_of;
    ModelState *models;
    uint32_t *free_models, *free_geometries;
    bool has_stale_models, counts_changed;

    // A freed slot rests until the next regrouping has taken it out of its group, which a new
    // object somewhere else would widen.
    uint32_t *free_slots, *resting_slots;
    uint32_t uncounted; // the last so many of those still count as their models' objects
    uint32_t *changes;  // CHANGE_WORDS each
    uint64_t churn;     // since the last regrouping
    vec3s sampled_places[SAMPLED_PLACES];
    uint32_t sample_count;
    float largest_reach; // of any model from its origin
    bool mirrors_moves;  // into layout->objects, for code that culls on the CPU

    Builder builder;
    bool has_work;          // for the builder, or from it
    GeometryPlace arriving; // for its last task, which is being uploaded
    size_t arrived_bytes;
    bool arriving_has_pages; // which the streamer has been given
    uint32_t last_serial;

    // Of the call that is running. One that fails leaves them for the next to free.
    PackedGeometry packing;
    GeometryPlace replacements[WINDINGS];
    PoseBounds replacement_bounds;
};

void editor_create(OdWorld *world);
void editor_destroy(Editor *editor); // takes NULL too
void editor_flush(Editor *editor);

// Turns `mirrors_moves` on or off. Turning it on waits for the GPU.
void editor_mirror_moves(Editor *editor, bool on);

// These fail if memory runs out.
void editor_grow(Editor *editor, Buffer *buffer, size_t bytes);
void editor_make_room(Editor *editor, PoolKind kind, uint32_t count); // pool_take then cannot fail
void *editor_stage(Editor *editor, Uploads *uploads, size_t bytes);
void editor_upload(Editor *editor, Buffer *buffer, size_t offset, const void *data, size_t bytes);

// Before the scene's own lights change. `object` is the id of the one that it follows, or 0.
void editor_put_light(Editor *editor, uint32_t place, const Light *light, uint64_t object);
void editor_drop_last_light(Editor *editor, const Light *light);

static inline Buffer *editor_buffer(const Editor *editor, PoolKind kind)
{
    return pool_buffer(&editor->renderer->scene, kind);
}

// objects.c. A `value` is that of the object's Handle.
uint32_t objects_add(Editor *editor, const Object *object, uint32_t handle);
void objects_update(Editor *editor, uint32_t *value, const Object *object);
void objects_move(Editor *editor, const OdObject *objects, const Transform *transforms,
                  size_t count);
void objects_hide(Editor *editor, uint32_t value, bool hidden);
void objects_pose(Editor *editor, uint32_t value, const Transform *joints, const float *weights);
void objects_remove(Editor *editor, uint32_t value);
void objects_count_removed(Editor *editor);
void objects_flush(Editor *editor);

// How far from its origin.
static inline float model_reach(const GpuModel *model)
{
    return glms_vec3_norm(model->center) + model->radius;
}

// models.c
void models_adopt(Editor *editor);
uint32_t models_find(Editor *editor, ModelKey key); // makes it if it is new
void models_count(Editor *editor, uint32_t model, int32_t objects, int32_t shown);
void models_mark(Editor *editor, uint32_t model); // after its geometry or bounds have changed
void models_change_material(Editor *editor, uint32_t material, const Material *to);
void models_flush(Editor *editor);

// Of the models that have that mesh or that material. Either may be NO_MESH or NO_MATERIAL.
typedef enum { UNUSED, USED, USED_BY_ANIMATED_SKIN } ModelUsage;
ModelUsage models_usage(Editor *editor, uint32_t mesh, uint32_t material);
void models_remove_unused(Editor *editor, uint32_t mesh, uint32_t material);

// geometries.c
void geometries_adopt(Editor *editor);
uint32_t geometries_find(Editor *editor, uint32_t mesh, bool mirrored);
void geometries_add_mesh(Editor *editor, uint32_t mesh); // before the scene has it
void geometries_replace_mesh(Editor *editor, uint32_t mesh, const Mesh *with, uint32_t joint_count);
void geometries_remove_mesh(Editor *editor, uint32_t mesh);
void geometries_advance(Editor *editor, bool wait);
void geometries_destroy(Editor *editor);
