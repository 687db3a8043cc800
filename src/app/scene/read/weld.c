#include "app/scene/read/weld.h"

#include <meshoptimizer.h>

#include "base/memory.h"

void mesh_weld(Mesh *mesh)
{
    enum { STREAM_BYTES = 256, MOST_STREAMS = 16 }; // meshoptimizer's limits
    const size_t count = count_of(mesh->vertices), corners = count_of(mesh->indices);
    const size_t skin_bytes = mesh->influence_count * sizeof(Influence);
    struct meshopt_Stream streams[MOST_STREAMS] = {
        {mesh->vertices, sizeof(Vertex), sizeof(Vertex)}};
    size_t used = 1;
    for (size_t at = 0; at < skin_bytes && used < MOST_STREAMS; at += STREAM_BYTES)
        streams[used++] = (struct meshopt_Stream){(const char *)mesh->skin + at,
                                                  MIN(skin_bytes - at, STREAM_BYTES), skin_bytes};
    uint32_t *remap = allocate(count, sizeof *remap);
    meshopt_generateVertexRemapMulti(remap, mesh->indices, corners, count, streams, used);

    // The new numbers are in order of first use.
    Mesh welded = mesh_like(mesh);
    for (size_t i = 0; i < corners; i++) {
        if (remap[mesh->indices[i]] == count_of(welded.vertices))
            mesh_copy_vertex(&welded, mesh, mesh->indices[i]);
        arrput(welded.indices, remap[mesh->indices[i]]);
    }
    free(remap);
    mesh_free(mesh);
    *mesh = welded;
}
