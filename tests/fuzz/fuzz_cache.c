// A libFuzzer target for the cache's reader. The first byte says what the rest is: a whole file, or
// what is stored as a shape or an excerpt under a checksum that is right. For a shape, the next two
// bytes say how long its tail is.
#include <string.h>

#include "base/cache.h"
#include "lib/layout/cache/excerpt.h"
#include "lib/layout/cache/stored_shape.h"

#define FOLDER "fuzzed-cache"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void touch_vertices(const Vertex *vertices, const uint32_t *indices, uint32_t count)
{
    static volatile float sink;
    for (uint32_t i = 0; i < count; i++)
        sink = vertices[indices[i]].position.x;
    (void)sink;
}

static void use_shape(const Shape *shape)
{
    const LodChain *chain = &shape->chain;
    for (uint32_t i = shape->first_whole_level; i < chain->level_count; i++)
        if (chain->levels[i].index_count > 0)
            touch_vertices(chain->vertices, level_indices(chain, i), chain->levels[i].index_count);
    for (uint32_t i = 0; i < count_of(shape->clusters); i++)
        if (shape->clusters[i].triangle_count > 0)
            cluster_measure(chain->vertices,
                            shape->clustered_indices +
                                (size_t)3 * shape->clusters[i].first_triangle,
                            shape->clusters[i].triangle_count);
    Shape whole;
    if (shape->paged && shape_unpaged(shape, &whole)) {
        use_shape(&whole);
        shape_free(&whole);
    }
}

static void put(Hash key, const uint8_t *data, size_t size, size_t tail_size)
{
    uint8_t *head = NULL, *tail = NULL;
    bytes_put(&head, data, size - tail_size);
    bytes_put(&tail, data + size - tail_size, tail_size);
    if (!cache_put(FOLDER, key, head, tail))
        abort();
    arrfree(head);
    arrfree(tail);
}

static bool read_nothing(void *context, Mesh *whole, Error *error)
{
    (void)context, (void)whole;
    return failure(error, "there is no mesh");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 3)
        return 0;
    const uint8_t kind = data[0] % 4;
    Error error;
    if (kind == 3) {
        put(excerpt_key((Hash){0}), data + 3, size - 3, 0);
        Mesh excerpt;
        if (excerpt_open(&excerpt, (MeshSource){.read = read_nothing}, FOLDER, false, &error))
            touch_vertices(excerpt.vertices, excerpt.indices, count_of(excerpt.indices));
        mesh_free(&excerpt);
        return 0;
    }
    if (kind > 0)
        put((Hash){0}, data + 3, size - 3, MIN((size_t)(data[1] | data[2] << 8), size - 3));
    else if (!os_make_folders(FOLDER, &error) ||
             !os_write_file(FOLDER "/00000000000000000000000000000000.onedraw", data + 3, size - 3,
                            &error))
        abort();
    Shape shape;
    if (shape_load(FOLDER, (Hash){0}, &(Mesh){.target_count = kind == 2}, &shape)) {
        use_shape(&shape);
        shape_free(&shape);
    }
    return 0;
}
