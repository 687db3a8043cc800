// A mesh and its setting, prepared for the simplifier and the measure.
//
// Both work in "unit space": the mesh is posed, and then moved and scaled into the unit sphere.
// A "point" is a place where one or more vertices lie in every pose.
#pragma once

#include "lib/layout/bounds.h"
#include "lib/layout/lod/setting.h"

enum { MAX_POSES = 8, LAYER_RUN = 32 };

// How far a level may move a vertex of a deforming mesh, as a share of the mesh's radius.
#define DEFORMING_SLACK (1.0f / 32)

typedef struct {
    const Mesh *mesh;
    const LodSetting *setting;
    const Paint *paint; // unless the setting has one for each vertex
    Confines confines;
    vec3s center; // of the unit sphere, in the rest pose
    float radius;
    float area;       // of the surface, in unit space
    uint32_t *points; // per vertex: the first vertex at its point
    uint32_t pose_count;
    Transform *placements; // [vertex][pose], to unit space; NULL for a rigid mesh
    vec3s *layer_corners;  // of the setting's layers, in unit space
    BoxTree layer_tree;    // of runs of LAYER_RUN of those triangles
} LodSource;

// False, with nothing to free, if the mesh has no size that floats can work with.
bool source_prepare(LodSource *source, const Mesh *mesh, const LodSetting *setting);
void source_release(LodSource *source);

static inline const Paint *source_paint(const LodSource *source, uint32_t vertex)
{
    return source->setting->paints ? source->setting->paints[vertex] : source->paint;
}

static inline vec3s source_to_unit(const LodSource *source, vec3s position)
{
    return glms_vec3_scale(glms_vec3_sub(position, source->center), 1 / source->radius);
}

// Where `position` is in unit space, if it has the skin and the morphs of the mesh's `vertex`.
static inline vec3s source_place(const LodSource *source, uint32_t pose, uint32_t vertex,
                                 vec3s position)
{
    if (!source->placements)
        return source_to_unit(source, position);
    return transform_point(&source->placements[(size_t)vertex * source->pose_count + pose],
                           position);
}

// The reverse, for the rest pose. The result is kept within the mesh's bounds.
vec3s source_unplace(const LodSource *source, uint32_t vertex, vec3s place);
