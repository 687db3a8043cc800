// Decodes all primitives at once. Of a large one the scene gets only an excerpt, and a source that
// decodes it if the cache lacks its shape.
#include <string.h>

#include "app/scene/read/gltf/document.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "lib/layout/cache/excerpt.h"

typedef struct {
    Primitive primitive;
    Held *held;
} Deferred;

typedef struct {
    Document *document;
    Hash *accessor_hashes; // zero until needed; many primitives may share a large accessor
    Hash *keys;            // per primitive
    char **problems;
    bool may_keep;
    uint32_t first;                 // of the primitives that are being decoded together
    _Atomic uint32_t first_failure; // later primitives need not be decoded
} Decoding;

// 0 for a primitive that is decoded at once.
static uint32_t deferred_triangles(const Document *document, uint32_t index)
{
    const Primitive *primitive = &document->primitives[index];
    const uint32_t count = primitive_triangle_count(primitive);
    const bool deforms = primitive->targets || primitive_influence_count(primitive) > 0;
    return document->reading->options.excerpts && !deforms && count >= LEAST_EXCERPTED ? count : 0;
}

static void add_accessor(const Decoding *decoding, Hash *key, const Accessor *accessor)
{
    const uint64_t form[] = {accessor->data != NULL, accessor->stride,    accessor->count,
                             accessor->width,        accessor->component, accessor->normalized};
    HASH_VALUE(key, form);
    if (!accessor->data || accessor->count == 0)
        return;
    Hash *content = &decoding->accessor_hashes[accessor->index];
    if (hash_equals(*content, (Hash){0}))
        *content =
            hash_of(accessor->data, (accessor->count - 1) * accessor->stride +
                                        accessor->width * component_size(accessor->component));
    HASH_VALUE(key, *content);
}

static Hash key_of(const Decoding *decoding, const Primitive *primitive)
{
    Hash key = {primitive->topology, 0};
    add_accessor(decoding, &key, &primitive->indices);
    for (uint32_t i = 0; i < count_of(primitive->attributes); i++)
        add_accessor(decoding, &key, &primitive->attributes[i]);
    HASH_ARRAY(&key, primitive->draco_ids);
    hash_add(&key, primitive->draco.data, primitive->draco.size);
    return key;
}

// A file that has changed no longer holds what the key stands for, and may be shorter than its map.
static bool read_deferred(void *context, Mesh *whole, Error *error)
{
    const Deferred *deferred = context;
    Primitive copy = deferred->primitive; // decoding changes it
    copy.attributes = NULL;
    for (uint32_t i = 0; i < count_of(deferred->primitive.attributes); i++)
        arrput(copy.attributes, deferred->primitive.attributes[i]);
    const bool ok = held_check(deferred->held, error) && primitive_decode(&copy, whole, error) &&
                    held_check(deferred->held, error);
    arrfree(copy.attributes);
    held_forget(deferred->held);
    return ok;
}

static void close_deferred(void *context)
{
    Deferred *deferred = context;
    primitive_free(&deferred->primitive);
    held_release(deferred->held);
    free(deferred);
}

static bool defer(const Decoding *decoding, uint32_t index, Mesh *excerpt, Error *error)
{
    const Reading *reading = decoding->document->reading;
    Primitive *primitive = &decoding->document->primitives[index];
    Deferred *deferred = allocate(1, sizeof *deferred);
    *deferred = (Deferred){*primitive, held_share(reading->held)};
    *primitive = (Primitive){.mesh = primitive->mesh, .index = primitive->index};
    const MeshSource source = {.key = decoding->keys[index],
                               .read = read_deferred,
                               .close = close_deferred,
                               .context = deferred};
    return excerpt_open(excerpt, source, reading->options.cache_folder, decoding->may_keep, error);
}

static void decode_one(void *context, uint32_t offset)
{
    Decoding *decoding = context;
    const uint32_t index = decoding->first + offset;
    const Document *document = decoding->document;
    Mesh *mesh = &document->reading->scene.meshes[index];
    Error error;
    if (index < decoding->first_failure &&
        !(deferred_triangles(document, index) > 0
              ? defer(decoding, index, mesh, &error)
              : primitive_decode(&document->primitives[index], mesh, &error))) {
        decoding->problems[index] = format_text("%s", error.text);
        decoding->first_failure = index;
    }
    progress_advance(1);
}

// As many from the first on as may be in memory together.
static void decode_some(Decoding *decoding)
{
    const Document *document = decoding->document;
    const uint32_t count = count_of(document->primitives);
    uint32_t end = decoding->first;
    for (uint64_t held = 0; end < count; end++) {
        const uint32_t triangles = deferred_triangles(document, end);
        if (held > 0 && triangles > 0 && held + triangles > MOST_TRIANGLES_HELD)
            break;
        held += triangles;
        if (triangles > 0)
            decoding->keys[end] = key_of(decoding, &document->primitives[end]);
    }
    decoding->may_keep = decoding->first == 0 && end == count;
    parallel_for(end - decoding->first, decode_one, decoding);
    held_forget(document->reading->held);
    decoding->first = end;
}

bool gltf_decode_meshes(Document *document)
{
    Reading *reading = document->reading;
    const uint32_t count = count_of(document->primitives);
    for (uint32_t i = 0; i < count; i++)
        arrput(reading->scene.meshes, (Mesh){0});
    Decoding decoding = {document, allocate(count_of(document->accessors), sizeof(Hash)),
                         allocate(count, sizeof(Hash)), allocate(count, sizeof(char *)),
                         .first_failure = NONE};
    progress_begin("decoding meshes", count);
    while (decoding.first < count && decoding.first_failure == NONE)
        decode_some(&decoding);
    progress_end();
    for (uint32_t i = 0; i < count; i++) {
        if (decoding.problems[i])
            reading_fail(reading, "mesh %u, primitive %u: %s", document->primitives[i].mesh,
                         document->primitives[i].index, decoding.problems[i]);
        free(decoding.problems[i]);
    }
    free(decoding.problems);
    free(decoding.keys);
    free(decoding.accessor_hashes);
    return !reading->failed;
}
