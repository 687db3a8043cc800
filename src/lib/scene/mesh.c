#include "lib/scene/mesh.h"

#include "base/memory.h"

void mesh_free(Mesh *mesh)
{
    arrfree(mesh->vertices);
    arrfree(mesh->indices);
    arrfree(mesh->skin);
    arrfree(mesh->deltas);
    mesh_close_source(mesh);
    free(mesh->source);
    mesh->source = NULL;
}

bool mesh_read_whole(const Mesh *excerpt, Mesh *whole, Error *error)
{
    MeshSource *source = excerpt->source;
    *whole = source->kept;
    source->kept = (Mesh){0};
    if (whole->indices)
        return true;
    if (!source->read)
        return failure(error, "a large mesh can no longer be read");
    if (source->read(source->context, whole, error))
        return true;
    mesh_free(whole);
    return false;
}

void mesh_close_source(const Mesh *mesh)
{
    MeshSource *source = mesh->source;
    if (!source || !source->close)
        return;
    mesh_free(&source->kept);
    source->close(source->context);
    *source = (MeshSource){.key = source->key, .triangle_count = source->triangle_count};
}

uint32_t mesh_triangle_count(const Mesh *mesh)
{
    return mesh->source ? mesh->source->triangle_count : count_of(mesh->indices) / 3;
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
