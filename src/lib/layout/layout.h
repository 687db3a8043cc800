// A scene turned into the arrays that the GPU reads. Knows no GL. All arrays are stb_ds arrays.
#pragma once

#include "lib/layout/records.h"
#include "lib/layout/shape.h"
#include "lib/scene/subject.h"

// One mesh in one winding: every level of its shape, one after the other in the index buffer.
typedef struct {
    uint32_t mesh;
    bool mirrored;     // its triangles are reversed, for objects whose matrix reverses them again
    bool double_sided; // each level holds its triangles twice: the backs, then the fronts
    uint32_t first_index, base_vertex;
} Geometry;

// Objects are stored in this order, so that each kind of view culls one run of groups.
typedef enum { TIER_CASTING, TIER_NOT_CASTING, TIER_BLENDED, TIER_COUNT } Tier;

typedef struct {
    uint32_t first, count;
} Run;

typedef struct {
    const Scene *scene; // must outlive the layout

    Shape *shapes; // per mesh
    Geometry *geometries;
    GpuVertex *vertices;
    uint32_t *indices;

    GpuModel *models;
    uint32_t *model_clips; // per model: the clip that deforms it, if its mesh deforms
    uint32_t *model_twins; // per model: itself, or the other winding for objects that flip
    GpuBatch *batches;

    GpuObject *objects;
    uint32_t *scene_objects; // per object: its index in the scene
    GpuGroup *groups;
    uint32_t first_group[TIER_COUNT + 1];
    Box bounds; // loosely holds everything, wherever it moves
    Subject subject;
} Layout;

// A failure leaves nothing to free.
bool layout_build(Layout *layout, const Scene *scene, ShapeOptions options, Error *error);
void layout_free(Layout *layout);

// Of the tiers from `first` to `last`.
Run layout_groups(const Layout *layout, Tier first, Tier last);
Run layout_objects(const Layout *layout, Tier first, Tier last);

// Per object of the scene: its index in `objects`. The caller frees it.
uint32_t *layout_stored_at(const Layout *layout);
