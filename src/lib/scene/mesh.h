#pragma once

#include <stdint.h>

#include "base/error.h"
#include "base/hash.h"
#include "base/maths.h"

// Eight bits of linear colour would merge the dark shades.
#define COLOR_ONE UINT16_MAX
#define COLOR_WHITE                                                                                \
    {                                                                                              \
        COLOR_ONE, COLOR_ONE, COLOR_ONE, COLOR_ONE                                                 \
    }
#define TANGENT_ONE INT16_MAX

typedef struct {
    vec3s position;
    vec3s normal; // unit, or zero for flat shading
    vec2s uv[2];
    uint16_t color[4];  // linear, up to COLOR_ONE; multiplies the base colour, so white for none
    int16_t tangent[4]; // glTF's, times TANGENT_ONE; all zero to derive it from the UVs
} Vertex;

typedef struct {
    uint32_t joint; // of the object's clip
    float weight;
} Influence;

typedef struct {
    vec3s position, normal, tangent;
} MorphDelta;

typedef struct MeshSource MeshSource;

// The arrays are stb_ds arrays. A vertex's influences come heaviest first and sum to 1; those that
// it does not need are all zero.
typedef struct {
    Vertex *vertices;
    uint32_t *indices;  // triangles
    Influence *skin;    // [vertex][influence_count], or NULL
    MorphDelta *deltas; // [vertex][target_count], or NULL
    uint32_t influence_count, target_count;
    MeshSource *source; // if the arrays hold only an excerpt
} Mesh;

// A large mesh need not be in memory. An excerpt of a few triangles then serves to
// frame it and to tell its neighbours where it ends, and the source reads it when it is built.
struct MeshSource {
    Hash key; // of all that the mesh is read from
    uint32_t triangle_count;
    Mesh kept; // the whole mesh, if it has been read already and there was room

    // `read` leaves a mesh to free even if it fails. Both are NULL once the source is closed.
    bool (*read)(void *context, Mesh *whole, Error *error);
    void (*close)(void *context);
    void *context;
};

enum {
    LEAST_EXCERPTED = 250000,       // triangles
    MOST_TRIANGLES_HELD = 12000000, // of meshes with a source at one time, unless one has more
};

// A channel of Vertex.color, from a value that should be between 0 and 1.
static inline uint16_t color_channel(float linear)
{
    return linear >= 1 ? COLOR_ONE : linear > 0 ? (uint16_t)lrintf(linear * COLOR_ONE) : 0;
}

void mesh_free(Mesh *mesh);

// For a mesh with a source. A failure leaves an empty mesh.
bool mesh_read_whole(const Mesh *excerpt, Mesh *whole, Error *error);

// Lets go of what it would be read from, if it has a source.
void mesh_close_source(const Mesh *mesh);

// Of the whole mesh.
uint32_t mesh_triangle_count(const Mesh *mesh);

// Of all its vertices, undeformed.
Box mesh_box(const Mesh *mesh);

// An empty mesh with as many influences and morph targets for each vertex as `mesh` has.
Mesh mesh_like(const Mesh *mesh);

// Appends a vertex, with its influences and morph deltas, to a mesh that is like `from` or is
// `from`. Returns its new index.
uint32_t mesh_copy_vertex(Mesh *to, const Mesh *from, uint32_t vertex);

static inline bool mesh_deforms(const Mesh *mesh)
{
    return mesh->skin || mesh->target_count > 0;
}

static inline Influence *mesh_influences(const Mesh *mesh, uint32_t vertex)
{
    return &mesh->skin[(size_t)vertex * mesh->influence_count];
}

static inline MorphDelta *mesh_deltas(const Mesh *mesh, uint32_t vertex)
{
    return &mesh->deltas[(size_t)vertex * mesh->target_count];
}
