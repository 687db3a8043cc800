#include "lib/layout/lod/stand_in.h"

#include <string.h>

#include "lib/layout/cluster/renumber.h"

// The stand-in is made from levels with at most this error, as a share of the assembly's radius.
static const float NEGLIGIBLE_ERROR = 1.0f / 2000;

// The level that a part is drawn with where a pixel has this size, in the assembly's units.
static uint32_t level_at(const PartChain *own, float pixel)
{
    const float allowed = pixel / transform_largest_scale(&own->part->to_assembly);
    uint32_t level = own->first_level;
    while (level + 1 < own->chain->level_count && own->chain->levels[level + 1].error < allowed)
        level++;
    return level;
}

// Appends the triangles, and the vertices that they use, to `mesh`. Tangents stay as they are,
// since only the part's own space has a use for them.
static void append_moved(Mesh *mesh, const Vertex *vertices, const uint32_t *indices,
                         uint32_t index_count, const Transform *transform)
{
    const uint32_t first = count_of(mesh->vertices);
    uint32_t *numbers = allocate(index_count, sizeof *numbers);
    uint32_t *used = renumber(indices, index_count, numbers);
    for (uint32_t i = 0; i < count_of(used); i++) {
        Vertex vertex = vertices[used[i]];
        vertex.position = transform_point(transform, vertex.position);
        vertex.normal = transform_normal(transform, vertex.normal);
        arrput(mesh->vertices, vertex);
    }
    const bool mirrors = transform_mirrors(transform);
    for (uint32_t i = 0; i < index_count; i++)
        arrput(mesh->indices, first + numbers[mirrors ? i + 2 - 2 * (i % 3) : i]);
    arrfree(used);
    free(numbers);
}

StandIn stand_in_merge(const Scene *scene, const PartChain *chains, uint32_t count)
{
    Box box = box_empty();
    for (const PartChain *own = chains; own < chains + count; own++)
        box = box_union(
            box, transform_box(&own->part->to_assembly, mesh_box(&scene->meshes[own->part->mesh])));
    const float negligible = NEGLIGIBLE_ERROR * glms_vec3_norm(box_extent(box));
    StandIn stand_in = {0};
    for (uint32_t i = 0; i < count; i++) {
        const LodChain *chain = chains[i].chain;
        const uint32_t level = level_at(&chains[i], negligible);
        append_moved(&stand_in.mesh, chain->vertices, level_indices(chain, level),
                     chain->levels[level].index_count, &chains[i].part->to_assembly);
        const bool uses_uvs = material_has_maps(&scene->materials[chains[i].part->material]);
        for (uint32_t j = count_of(stand_in.parts); j < count_of(stand_in.mesh.vertices); j++) {
            arrput(stand_in.parts, i);
            Vertex *vertex = &stand_in.mesh.vertices[j];
            if (!uses_uvs) { // or their seams would be kept
                memset(vertex->uv, 0, sizeof vertex->uv);
                memset(vertex->tangent, 0, sizeof vertex->tangent);
            }
        }
    }
    return stand_in;
}

void stand_in_free(StandIn *stand_in)
{
    mesh_free(&stand_in->mesh);
    arrfree(stand_in->parts);
}

static bool saves_triangles(const LodLevel *level, float pixel, const PartChain *chains,
                            uint32_t count)
{
    uint64_t indices = 0;
    for (const PartChain *own = chains; own < chains + count; own++)
        indices += own->chain->levels[level_at(own, pixel)].index_count;
    return level->index_count < indices;
}

static void add_share(const PartChain *own, const Vertex *vertices, const uint32_t *indices,
                      float error)
{
    LodChain *chain = own->chain;
    const LodLevel last = chain->levels[chain->level_count - 1];
    const LodLevel next = {last.first_index + last.index_count, count_of(indices),
                           error / transform_largest_scale(&own->part->to_assembly)};
    if (chain->level_count == MAX_LOD_LEVELS || next.error <= last.error ||
        last.index_count + next.index_count == 0)
        return;
    chain->levels[chain->level_count++] = next;
    Mesh mesh = {.vertices = chain->vertices, .indices = chain->indices};
    arrsetlen(mesh.indices, next.first_index);
    append_moved(&mesh, vertices, indices, next.index_count, &own->part->from_assembly);
    chain->vertices = mesh.vertices;
    chain->indices = mesh.indices;
    while (chain->sources && count_of(chain->sources) < count_of(chain->vertices))
        arrput(chain->sources, 0); // a part has no skin to look up
}

void stand_in_divide(const StandIn *stand_in, const LodChain *levels, const PartChain *chains,
                     uint32_t count)
{
    // Most copies are far away, so the parts stay as they are if their own chains end with less.
    const uint32_t last = levels->level_count - 1;
    if (last == 0 || !saves_triangles(&levels->levels[last], INFINITY, chains, count))
        return;
    uint32_t first = last;
    while (first > 1 && saves_triangles(&levels->levels[first - 1], levels->levels[first - 1].error,
                                        chains, count))
        first--;
    for (uint32_t i = 0; i < count; i++)
        chains[i].chain->level_count = level_at(&chains[i], levels->levels[first].error) + 1;
    uint32_t **shares = allocate(count, sizeof *shares);
    for (uint32_t level = first; level < levels->level_count; level++) {
        const uint32_t *indices = level_indices(levels, level);
        for (uint32_t i = 0; i < levels->levels[level].index_count; i++)
            arrput(shares[stand_in->parts[levels->sources[indices[i - i % 3]]]], indices[i]);
        for (uint32_t i = 0; i < count; i++) {
            add_share(&chains[i], levels->vertices, shares[i], levels->levels[level].error);
            arrfree(shares[i]);
        }
    }
    free(shares);
}
