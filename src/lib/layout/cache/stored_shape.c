#include "lib/layout/cache/stored_shape.h"

#include "base/cache.h"

// Less code than this is read at once, so that a scene of many meshes keeps few files open.
enum { LEAST_LEFT_IN_FILE = 8 << 20 };

void shape_put(uint8_t **out, const Shape *shape)
{
    _Static_assert(sizeof(LodChain) == 416 && sizeof(Shape) == 608, "store each field");
    PUT_VALUE(out, shape->bounds);
    PUT_VALUE(out, shape->first_whole_level);
    PUT_VALUE(out, shape->cluster_counts);
    PUT_VALUE(out, shape->chain.level_count);
    PUT_VALUE(out, shape->chain.levels);
    PUT_ARRAY(out, shape->chain.vertices);
    PUT_ARRAY(out, shape->chain.sources);
    PUT_ARRAY(out, shape->chain.indices);
    PUT_ARRAY(out, shape->clustered_indices);
    PUT_ARRAY(out, shape->clusters);
}

static void take_fields(ByteReader *reader, Shape *shape)
{
    *shape = (Shape){0};
    TAKE_VALUE(reader, shape->bounds);
    TAKE_VALUE(reader, shape->first_whole_level);
    TAKE_VALUE(reader, shape->cluster_counts);
    TAKE_VALUE(reader, shape->chain.level_count);
    TAKE_VALUE(reader, shape->chain.levels);
    TAKE_ARRAY(reader, shape->chain.vertices);
    TAKE_ARRAY(reader, shape->chain.sources);
    TAKE_ARRAY(reader, shape->chain.indices);
    TAKE_ARRAY(reader, shape->clustered_indices);
    TAKE_ARRAY(reader, shape->clusters);
}

static bool all_below(const uint32_t *values, uint32_t limit)
{
    uint32_t largest = 0;
    for (uint32_t i = 0; i < count_of(values); i++)
        largest = MAX(largest, values[i]);
    return !values || largest < limit;
}

static bool levels_fit(const Shape *shape)
{
    const LodChain *chain = &shape->chain;
    if (chain->level_count > MAX_LOD_LEVELS || shape->first_whole_level >= chain->level_count ||
        (shape->first_whole_level > 0 && !shape->paged))
        return false;
    uint64_t clusters = 0;
    for (uint32_t i = 0; i < chain->level_count; i++) {
        const LodLevel level = chain->levels[i];
        const bool fits =
            i < shape->first_whole_level
                ? level.index_count / 3 == paged_cut_triangles(shape->paged, level.error)
                : (uint64_t)level.first_index + level.index_count <= count_of(chain->indices);
        if (!fits || level.index_count % 3 != 0)
            return false;
        clusters += shape->cluster_counts[i];
    }
    return clusters == count_of(shape->clusters);
}

static bool is_in_range(const Shape *shape, const Mesh *mesh)
{
    const LodChain *chain = &shape->chain;
    for (uint32_t i = 0; i < count_of(shape->clusters); i++) {
        const Cluster *cluster = &shape->clusters[i];
        if (cluster->triangle_count > MAX_CLUSTER_TRIANGLES ||
            (uint64_t)cluster->first_triangle + cluster->triangle_count >
                count_of(shape->clustered_indices) / 3)
            return false;
    }
    return levels_fit(shape) && count_of(shape->clustered_indices) % 3 == 0 &&
           all_below(chain->indices, count_of(chain->vertices)) &&
           all_below(shape->clustered_indices, count_of(chain->vertices)) &&
           (!mesh_deforms(mesh) ||
            (!shape->paged && count_of(chain->sources) == count_of(chain->vertices) &&
             all_below(chain->sources, count_of(mesh->vertices))));
}

static bool keep_if(bool is_sound, Shape *shape)
{
    if (!is_sound) {
        shape_free(shape);
        *shape = (Shape){0};
    }
    return is_sound;
}

bool shape_take(ByteReader *reader, const Mesh *mesh, Shape *shape)
{
    take_fields(reader, shape);
    return keep_if(!reader->failed && is_in_range(shape, mesh), shape);
}

static bool take_pages(ByteReader *reader, CacheEntry *entry, PagedMesh *paged)
{
    TAKE_VALUE(reader, paged->attributes);
    TAKE_ARRAY(reader, paged->pages);
    TAKE_ARRAY(reader, paged->clusters);
    if (entry->tail_bytes >= LEAST_LEFT_IN_FILE) {
        paged->file = entry->file;
        paged->file_offset = entry->tail_offset;
        entry->file = NULL;
    } else {
        arrsetlen(paged->code, entry->tail_bytes);
        reader->failed |=
            !os_file_read(entry->file, entry->tail_offset, paged->code, entry->tail_bytes);
    }
    return !reader->failed && paged_mesh_is_sound(paged, entry->tail_bytes);
}

bool shape_load(const char *folder, Hash key, const Mesh *mesh, Shape *shape)
{
    CacheEntry entry;
    if (!cache_get(folder, key, &entry))
        return false;
    ByteReader reader = {.next = entry.head.data, .left = entry.head.size};
    take_fields(&reader, shape);
    if (entry.tail_bytes > 0)
        shape->paged = allocate(1, sizeof *shape->paged);
    const bool ok = !reader.failed &&
                    (!shape->paged || take_pages(&reader, &entry, shape->paged)) &&
                    reader.left == 0 && is_in_range(shape, mesh);
    cache_entry_free(&entry);
    return keep_if(ok, shape);
}

void shape_store(const char *folder, Hash key, const Mesh *mesh, Shape *shape)
{
    if (!folder)
        return;
    uint8_t *head = NULL;
    shape_put(&head, shape);
    const PagedMesh *paged = shape->paged;
    if (paged) {
        PUT_VALUE(&head, paged->attributes);
        PUT_ARRAY(&head, paged->pages);
        PUT_ARRAY(&head, paged->clusters);
    }
    const bool is_stored = cache_put(folder, key, head, paged ? paged->code : NULL);
    arrfree(head);
    Shape stored;
    if (is_stored && paged && arrlenu(paged->code) >= LEAST_LEFT_IN_FILE &&
        shape_load(folder, key, mesh, &stored)) {
        shape_free(shape);
        *shape = stored;
    }
}
