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
