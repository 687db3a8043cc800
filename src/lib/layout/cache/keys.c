// Structs with padding or pointers are hashed field by field. Their sizes are pinned, so that a new
// field is not forgotten here.
#include "lib/layout/cache/keys.h"

#include "base/cache.h"
#include "base/parallel.h"
#include "lib/layout/dispatch.h"

enum { RUN_OBJECTS = 512 };

Hash key_of_mesh(const Mesh *mesh)
{
    if (mesh->source)
        return mesh->source->key;
    Hash key = {mesh->influence_count, mesh->target_count};
    HASH_ARRAY(&key, mesh->vertices);
    HASH_ARRAY(&key, mesh->indices);
    HASH_ARRAY(&key, mesh->skin);
    HASH_ARRAY(&key, mesh->deltas);
    return key;
}

// But for which images its maps use.
static void add_material(Hash *key, const Material *material)
{
    _Static_assert(sizeof(Material) == 804, "hash each field");
    hash_add(key, material, offsetof(Material, double_sided));
    hash_add(key, &material->ior, offsetof(Material, maps) - offsetof(Material, ior));
    const bool flags[] = {material->double_sided, material->unlit};
    HASH_VALUE(key, flags);
    for (MapKind kind = 0; kind < MAP_KINDS; kind++) {
        const Map *map = &material->maps[kind];
        const Sampler sampler = map->sampler;
        const uint32_t numbers[] = {
            kind,       sampler.wrap[0], sampler.wrap[1], sampler.nearest, sampler.no_mipmaps,
            map->uv_set};
        if (map->used) {
            HASH_VALUE(key, numbers);
            HASH_VALUE(key, map->uv_transform);
        }
    }
}

static void add_paint(Hash *key, const Paint *paint)
{
    _Static_assert(sizeof(Paint) == 816, "hash each field");
    add_material(key, &paint->material);
    hash_add(key, paint->thumbnail, paint->thumbnail ? sizeof *paint->thumbnail : 0);
}

Hash key_of_shape(Hash content, const Mesh *mesh, const LodSetting *setting, bool with_clusters)
{
    _Static_assert(sizeof(LodSetting) == 64, "hash each field");
    Hash key = cache_key_start("shape");
    HASH_VALUE(&key, content);
    HASH_VALUE(&key, with_clusters);
    if (setting->paint)
        add_paint(&key, setting->paint);
    HASH_VALUE(&key, setting->uses_uvs);
    HASH_VALUE(&key, setting->is_common);
    for (uint32_t i = 0; i < count_of(setting->poses); i++) {
        HASH_ARRAY(&key, setting->poses[i].joints);
        HASH_ARRAY(&key, setting->poses[i].weights);
    }
    HASH_ARRAY(&key, setting->layers.corners);
    HASH_ARRAY(&key, setting->layers.colors);
    hash_add(&key, setting->joined, setting->joined ? count_of(mesh->vertices) : 0);
    HASH_VALUE(&key, setting->joined_radius);
    HASH_VALUE(&key, setting->share_of_model);
    return key;
}

typedef struct {
    const Scene *scene;
    Hash *parts;
} Hashing;

static void hash_image(void *context, uint32_t index)
{
    const Hashing *job = context;
    const Image *image = &job->scene->images[index];
    const uint32_t numbers[] = {image->width, image->height, image->format, image->mipmaps};
    HASH_VALUE(&job->parts[index], numbers);
    hash_add(&job->parts[index], image->pixels, image->pixels ? image_bytes(image) : 0);
}

static void hash_objects(void *context, uint32_t run)
{
    const Hashing *job = context;
    const Object *objects = job->scene->objects + (size_t)run * RUN_OBJECTS;
    const uint32_t count = MIN(RUN_OBJECTS, count_of(job->scene->objects) - run * RUN_OBJECTS);
    struct Placed {
        Transform transform;
        uint32_t mesh, material;
    } placed[RUN_OBJECTS];
    for (uint32_t i = 0; i < count; i++)
        placed[i] = (struct Placed){objects[i].transform, objects[i].mesh, objects[i].material};
    job->parts[run] = hash_of(placed, count * sizeof *placed);
}

static void add_parts(Hash *key, const Scene *scene, uint32_t count,
                      void (*hash_part)(void *, uint32_t))
{
    Hashing job = {scene, allocate(count, sizeof *job.parts)};
    parallel_for(count, hash_part, &job);
    hash_add(key, job.parts, count * sizeof *job.parts);
    free(job.parts);
}

void key_add_surroundings(Hash *key, const Scene *scene)
{
    for (uint32_t i = 0; i < count_of(scene->materials); i++) {
        add_material(key, &scene->materials[i]);
        for (MapKind kind = 0; kind < MAP_KINDS; kind++)
            if (scene->materials[i].maps[kind].used)
                HASH_VALUE(key, scene->materials[i].maps[kind].image);
    }
    add_parts(key, scene, count_of(scene->images), hash_image);
    add_parts(key, scene, divide_rounding_up(count_of(scene->objects), RUN_OBJECTS), hash_objects);
    HASH_ARRAY(key, scene->movers);
    HASH_ARRAY(key, scene->clips);
    HASH_ARRAY(key, scene->animation.keys);
    HASH_ARRAY(key, scene->animation.nodes);
    HASH_ARRAY(key, scene->animation.joints);
    HASH_ARRAY(key, scene->animation.weights);
    HASH_VALUE(key, scene->animation.has_rest_pose);
}
