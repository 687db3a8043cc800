#include "app/scene/read/scan.h"

#include <string.h>

#include "base/bytes.h"
#include "base/cache.h"
#include "lib/layout/cache/excerpt.h"

typedef struct {
    char *path;
    Hash key;
    Parser *parse;
} Scan;

// The mesh may be named after the file.
static Hash key_of(const char *path, Bytes file)
{
    Hash key = cache_key_start("scan");
    hash_add(&key, os_last_part(path), strlen(os_last_part(path)));
    hash_add(&key, file.data, file.size);
    return key;
}

static bool is_scan(const Reading *reading)
{
    const Scene *scene = &reading->scene;
    return !reading->images && !reading->warnings && count_of(scene->meshes) == 1 &&
           count_of(scene->materials) == 1 && mesh_triangle_count(scene->meshes) >= LEAST_EXCERPTED;
}

static bool read_again(void *context, Mesh *whole, Error *error)
{
    const Scan *scan = context;
    Reading reading = reading_start(scan->path, &(ReadOptions){0});
    Bytes file;
    const bool ok = reading_load(&reading, scan->path, false, &file, error) &&
                    ((hash_equals(key_of(scan->path, file), scan->key) &&
                      scan->parse(&reading, file) && is_scan(&reading)) ||
                     failure(error, "it changed while it was read"));
    if (ok)
        *whole = arrpop(reading.scene.meshes);
    reading_free(&reading);
    return ok;
}

static void close_scan(void *context)
{
    Scan *scan = context;
    free(scan->path);
    free(scan);
}

static void store_rest(const char *folder, Hash key, const Scene *scene)
{
    uint8_t *head = NULL;
    PUT_VALUE(&head, scene->origin);
    PUT_VALUE(&head, scene->skipped_objects);
    PUT_VALUE(&head, scene->materials[0]);
    const char *name = mesh_name(&scene->names, 0);
    bytes_put(&head, name, strlen(name));
    cache_put(folder, key, head, NULL);
    arrfree(head);
}

static bool load_rest(const char *folder, Hash key, Scene *scene)
{
    CacheEntry entry;
    if (!cache_get(folder, key, &entry))
        return false;
    ByteReader reader = {.next = entry.head.data, .left = entry.head.size};
    Material material;
    TAKE_VALUE(&reader, scene->origin);
    TAKE_VALUE(&reader, scene->skipped_objects);
    TAKE_VALUE(&reader, material);
    if (!reader.failed) {
        memset(material.maps, 0, sizeof material.maps); // there are no images
        arrput(scene->materials, material);
        arrput(scene->meshes, (Mesh){0});
        arrput(scene->objects, ((Object){.transform = transform_identity()}));
        name_mesh(&scene->names, 0,
                  names_add(&scene->names, (const char *)reader.next, reader.left));
    }
    cache_entry_free(&entry);
    return !reader.failed;
}

bool scan_read(Reading *reading, Bytes file, Parser *parse)
{
    if (!reading->options.excerpts || file.size < LEAST_EXCERPTED)
        return parse(reading, file);
    Scene *scene = &reading->scene;
    const char *folder = reading->options.cache_folder;
    const Hash key = key_of(reading->path, file);
    if (!load_rest(folder, key, scene)) {
        if (!parse(reading, file) || !is_scan(reading))
            return !reading->failed;
        store_rest(folder, key, scene);
    }
    Scan *scan = allocate(1, sizeof *scan);
    *scan = (Scan){format_text("%s", reading->path), key, parse};
    const MeshSource source = {.key = key,
                               .kept = scene->meshes[0],
                               .read = read_again,
                               .close = close_scan,
                               .context = scan};
    Error error;
    return excerpt_open(&scene->meshes[0], source, folder, true, &error) ||
           refuse(reading, "%s", error.text);
}
