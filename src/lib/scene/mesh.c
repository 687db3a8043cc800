#include "lib/scene/mesh.h"

#include "base/memory.h"

void mesh_free(Mesh *mesh)
{
    arrfree(mesh->vertices);
    arrfree(mesh->indices);
    arrfree(mesh->skin);
    arrfree(mesh->deltas);
}

Box mesh_box(const Mesh *mesh)
{
    Box box = box_empty();
    for (uint32_t i = 0; i < count_of(mesh->vertices); i++)
        box = box_with(box, mesh->vertices[i].position);
    return box;
}

Mesh mesh_like(const Mesh *mesh)
{
    return (Mesh){.influence_count = mesh->influence_count, .target_count = mesh->target_count};
}

uint32_t mesh_copy_vertex(Mesh *to, const Mesh *from, uint32_t vertex)
{
    // arrput grows an array before it reads its argument, so `from` may be `to`.
    arrput(to->vertices, from->vertices[vertex]);
    for (uint32_t i = 0; i < from->influence_count; i++)
        arrput(to->skin, mesh_influences(from, vertex)[i]);
    for (uint32_t i = 0; i < from->target_count; i++)
        arrput(to->deltas, mesh_deltas(from, vertex)[i]);
    return count_of(to->vertices) - 1;
}
