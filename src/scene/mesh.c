#include "scene/mesh.h"

#include "base/memory.h"

void mesh_free(Mesh *mesh)
{
    arrfree(mesh->vertices);
    arrfree(mesh->indices);
    arrfree(mesh->skin);
    arrfree(mesh->deltas);
}
