// The mesh that the simplifier edits. Its triangles join points, and each corner also has a
// "wedge": the normal, UVs and colour there. Several wedges at one point make a seam or a crease.
#pragma once

#include "lib/layout/lod/patch.h"
#include "lib/layout/lod/quadric.h"

#define NONE UINT32_MAX

typedef enum {
    POINT_FREE,
    POINT_JOINED, // stays until the simplifier frees all of these
    POINT_PINNED,
    POINT_OF_CARD, // changes only with its whole card
} PointKind;

typedef struct {
    vec3s position;        // in the mesh's space
    uint32_t vertex;       // of the patch: the one whose skin and morphs it has
    uint32_t first_corner; // of a list, which may still hold corners of removed triangles
    uint32_t valence;      // how many triangles it has
    uint32_t version;      // rises whenever it changes
    PointKind kind;
    float exposed; // how much of its area shows from outside; infinite if that is not known
} Point;

// What a point knows of the original surface around it, in one pose and in unit space.
typedef struct {
    Quadric faces; // weighted by area
    Quadric lines; // borders, seams and changes of colour, weighted by length
} PointQuadrics;

typedef struct {
    uint32_t point; // NONE once its triangle is removed
    uint32_t wedge;
    uint32_t next; // in its point's list, or NONE
} Corner;

typedef struct {
    const LodSource *source;
    const Patch *patch;
    uint32_t pose_count, point_count, triangle_count;
    Point *points;
    vec3s *places;           // [point][pose], in unit space
    PointQuadrics *quadrics; // [point][pose]
    Corner *corners;         // as the patch's indices
    bool *on_border;         // per point
    Vertex *wedges;          // at first the patch's vertices; their positions are not kept up
    float *wedge_areas;
    // Per wedge: how its normal differs from the one that its triangles suggest, and the length of
    // that. Both are means over all the wedges that were merged into it.
    vec4s *bends;
} EditMesh;

// `pinned` has one entry per vertex of the patch, and `exposed` one per triangle. Both may be NULL.
EditMesh edit_mesh_build(const LodSource *source, const Patch *patch, const bool *pinned,
                         const float *exposed);
void edit_mesh_free(EditMesh *mesh);

void edit_mesh_move(EditMesh *mesh, uint32_t point, vec3s position);
void edit_mesh_remove(EditMesh *mesh, uint32_t triangle);

// The triangles that are left, except those whose points all stand for hidden surface.
Patch edit_mesh_patch(const EditMesh *mesh);

static inline vec3s place_of(const EditMesh *mesh, uint32_t point, uint32_t pose)
{
    return mesh->places[(size_t)point * mesh->pose_count + pose];
}

static inline Triangle triangle_at(const EditMesh *mesh, uint32_t triangle, uint32_t pose)
{
    const Corner *corners = &mesh->corners[(size_t)3 * triangle];
    return (Triangle){{place_of(mesh, corners[0].point, pose),
                       place_of(mesh, corners[1].point, pose),
                       place_of(mesh, corners[2].point, pose)}};
}

// The mesh's vertex whose skin and morphs the point has.
static inline uint32_t source_of(const EditMesh *mesh, uint32_t point)
{
    return mesh->patch->sources[mesh->points[point].vertex];
}

static inline const Paint *paint_of(const EditMesh *mesh, uint32_t wedge)
{
    return source_paint(mesh->source, mesh->patch->sources[wedge]);
}

// Along the normal, and twice as long as the area.
static inline vec3s area_vector(vec3s a, vec3s b, vec3s c)
{
    return glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a));
}

// Zero stays zero. cglm's own gives zero for any short vector.
static inline vec3s unit_or_zero(vec3s v)
{
    const float length = glms_vec3_norm(v);
    return length > 1e-18f ? glms_vec3_scale(v, 1 / length) : glms_vec3_zero();
}
