#include "lib/layout/cache/excerpt.h"

#include "base/bytes.h"
#include "base/cache.h"
#include "base/parallel.h"
#include "lib/layout/cluster/renumber.h"
#include "lib/layout/lod/weld.h"
#include "lib/layout/materials/features.h"

enum {
    AXES = 13,           // to a cube's faces, edges and corners
    MOST_BORDER = 32768, // vertices; a mesh of loose leaves is all border
    MOST_USES = 8,       // triangles that are taken at one vertex of a border
};

typedef struct {
    const Mesh *mesh;
    uint8_t *wanted; // per vertex: how many more of its triangles to take
} Choice;

// A slice's vertices mostly lie together, so all slices' extremes cover the convex hull closely.
static void want_extremes(void *context, uint32_t first, uint32_t end)
{
    const Choice *choice = context;
    const Vertex *vertices = choice->mesh->vertices;
    for (int axis = 0; axis < AXES; axis++) {
        const int code = AXES + 1 + axis; // its digits in base 3 are the steps
        const int steps[] = {code / 9 - 1, code / 3 % 3 - 1, code % 3 - 1};
        const vec3s direction = v3((float)steps[0], (float)steps[1], (float)steps[2]);
        uint32_t lowest = first, highest = first;
        float low = INFINITY, high = -INFINITY;
        for (uint32_t i = first; i < end; i++) {
            const float along = glms_vec3_dot(vertices[i].position, direction);
            if (along < low)
                low = along, lowest = i;
            if (along > high)
                high = along, highest = i;
        }
        choice->wanted[lowest] = choice->wanted[highest] = 1;
    }
    for (uint32_t i = first, seen = 0; i < end; i++) {
        const uint32_t features = vertex_features(&vertices[i]);
        choice->wanted[i] |= (features & ~seen) != 0;
        seen |= features;
    }
}

Mesh excerpt_of(const Mesh *whole)
{
    Choice choice = {whole, allocate(count_of(whole->vertices), sizeof *choice.wanted)};
    parallel_slices(count_of(whole->vertices), want_extremes, &choice);
    uint32_t *border = border_vertices(whole);
    for (uint32_t i = 0; i < count_of(border); i += count_of(border) / MOST_BORDER + 1)
        choice.wanted[border[i]] = MOST_USES;
    arrfree(border);

    Mesh excerpt = {0};
    uint8_t *wanted = choice.wanted;
    for (uint32_t i = 0; i < count_of(whole->indices); i += 3) {
        const uint32_t *corners = &whole->indices[i];
        if (!(wanted[corners[0]] | wanted[corners[1]] | wanted[corners[2]]))
            continue;
        for (int j = 0; j < 3; j++) {
            wanted[corners[j]] = (uint8_t)MAX(wanted[corners[j]] - 1, 0);
            arrput(excerpt.indices, corners[j]);
        }
    }
    free(wanted);
    uint32_t *used = renumber(excerpt.indices, count_of(excerpt.indices), excerpt.indices);
    for (uint32_t i = 0; i < count_of(used); i++)
        arrput(excerpt.vertices, whole->vertices[used[i]]);
    arrfree(used);
    return excerpt;
}

Hash excerpt_key(Hash source_key)
{
    Hash key = cache_key_start("excerpt");
    HASH_VALUE(&key, source_key);
    return key;
}

static bool load(const char *folder, Hash key, Mesh *excerpt)
{
    CacheEntry entry;
    if (!cache_get(folder, key, &entry))
        return false;
    ByteReader reader = {.next = entry.head.data, .left = entry.head.size};
    TAKE_VALUE(&reader, excerpt->source->triangle_count);
    TAKE_ARRAY(&reader, excerpt->vertices);
    TAKE_ARRAY(&reader, excerpt->indices);
    bool ok = !reader.failed && excerpt->indices && count_of(excerpt->indices) % 3 == 0;
    for (uint32_t i = 0; ok && i < count_of(excerpt->indices); i++)
        ok = excerpt->indices[i] < count_of(excerpt->vertices);
    cache_entry_free(&entry);
    if (!ok) {
        arrfree(excerpt->vertices);
        arrfree(excerpt->indices);
    }
    return ok;
}

static void store(const char *folder, Hash key, const Mesh *excerpt)
{
    uint8_t *head = NULL;
    PUT_VALUE(&head, excerpt->source->triangle_count);
    PUT_ARRAY(&head, excerpt->vertices);
    PUT_ARRAY(&head, excerpt->indices);
    cache_put(folder, key, head, NULL);
    arrfree(head);
}

bool excerpt_open(Mesh *excerpt, MeshSource source, const char *cache_folder, bool may_keep,
                  Error *error)
{
    MeshSource *own = allocate(1, sizeof *own);
    *own = source;
    *excerpt = (Mesh){.source = own};
    const Hash key = excerpt_key(source.key);
    if (load(cache_folder, key, excerpt))
        return true;

    if (!own->kept.indices && !source.read(source.context, &own->kept, error))
        return false;
    own->triangle_count = mesh_triangle_count(&own->kept);
    *excerpt = excerpt_of(&own->kept);
    excerpt->source = own;
    store(cache_folder, key, excerpt);
    if (!may_keep)
        mesh_free(&own->kept);
    return true;
}
