// A scene turned into the arrays that the GPU reads. Knows no GL. All arrays are stb_ds arrays.
#pragma once

#include "lib/layout/pool.h"
#include "lib/layout/records.h"
#include "lib/layout/shape.h"
#include "lib/scene/subject.h"

// One mesh in one winding: every level of its shape, one after the other in the index buffer.
typedef struct {
    uint32_t mesh;
    bool mirrored; // its triangles are reversed, for objects whose matrix reverses them again
    uint32_t first_index, base_vertex;
} Geometry;

// Of the objects that are not hidden.
typedef struct {
    uint32_t casting, not_casting, blended;
} TierCounts;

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
    TierCounts tier_counts;
    Box bounds; // loosely holds everything, wherever it moves
    Subject subject;
} Layout;

// A failure leaves nothing to free.
bool layout_build(Layout *layout, const Scene *scene, ShapeOptions options, Error *error);
// Those that are not hidden, and no free slots.
static inline uint32_t layout_shown_objects(const Layout *layout)
{
    const TierCounts counts = layout->tier_counts;
    return counts.casting + counts.not_casting + counts.blended;
}

// How many of its levels are only cuts through pages. An edit's model has one level, and none of
// those, until its geometry has been built.
static inline uint32_t model_cut_levels(const Layout *layout, const GpuModel *model)
{
    const Shape *shape = &layout->shapes[layout->geometries[model->geometry].mesh];
    return model->lod_count > shape->first_whole_level ? shape->first_whole_level : 0;
}

bool layout_has_pages(const Layout *layout);

void layout_free(Layout *layout);

// One of the TIER_ bits.
uint32_t tier_of(const Material *material, bool casts_no_shadow);

uint32_t model_flags(const Mesh *mesh, const Material *material);

static inline uint32_t *tier_count(TierCounts *counts, uint32_t tier)
{
    return tier == TIER_CASTING       ? &counts->casting
           : tier & TIERS_SEE_THROUGH ? &counts->blended
                                      : &counts->not_casting;
}

// Its model's, or 0 if it is hidden.
static inline uint32_t object_tier(const Layout *layout, const GpuObject *object)
{
    return object->material == NO_MATERIAL ? 0 : layout->models[object->model].tier;
}

// Per object of the scene: its index in `objects`. The caller frees it.
uint32_t *layout_stored_at(const Layout *layout);
