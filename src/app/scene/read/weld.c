#include "app/scene/read/weld.h"

#include <meshoptimizer.h>

#include "base/memory.h"

void mesh_weld(Mesh *mesh)
{
    const size_t count = count_of(mesh->vertices), corners = count_of(mesh->indices);
    const size_t influences = count_of(mesh->skin) / count; // of each vertex
    const size_t skin_size = influences * sizeof *mesh->skin;
    const struct meshopt_Stream streams[] = {{mesh->vertices, sizeof(Vertex), sizeof(Vertex)},
                                             {mesh->skin, skin_size, skin_size}};
    uint32_t *remap = allocate(count, sizeof *remap);
    const size_t kept = meshopt_generateVertexRemapMulti(remap, mesh->indices, corners, count,
                                                         streams, mesh->skin ? 2 : 1);
    meshopt_remapIndexBuffer(mesh->indices, mesh->indices, corners, remap);
    Vertex *vertices = NULL; // a new array, since the old one may be several times too large
    arrsetlen(vertices, kept);
    meshopt_remapVertexBuffer(vertices, mesh->vertices, count, sizeof(Vertex), remap);
    arrfree(mesh->vertices);
    mesh->vertices = vertices;
    if (mesh->skin) {
        meshopt_remapVertexBuffer(mesh->skin, mesh->skin, count, skin_size, remap);
        arrsetlen(mesh->skin, kept * influences);
    }
    free(remap);
}
