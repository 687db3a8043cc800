// A shape's key holds its mesh's setting, and finding that takes a survey of the scene. So the
// cache also has an index for each scene, which lists the keys. With it, nothing is surveyed.
#include "lib/layout/shapes.h"

#include <stdatomic.h>
#include <string.h>

#include "base/cache.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "lib/layout/assembly_levels.h"
#include "lib/layout/cache/keys.h"
#include "lib/layout/cache/stored_shape.h"

enum { MOST_IN_INDEX = 64 }; // triangles of a mesh whose shape is too small for a file of its own

typedef struct {
    Hash content, key;
    bool is_done;
} MeshState;

typedef struct {
    const Scene *scene;
    ShapeOptions options;
    Shape *shapes;
    MeshState *states;
    Hash key; // of the index
    atomic_bool has_failed;

    // Of the batch that is being built.
    const Mesh **order;
    Scene view;     // the scene, with the batch's meshes whole
    Survey *survey; // NULL without levels of detail
} Job;

static bool is_in_index(const Mesh *mesh)
{
    return mesh_triangle_count(mesh) <= MOST_IN_INDEX;
}

// Pages are the compact form of a huge mesh, so it gets them even if no cluster will be drawn.
static bool gets_clusters(const Job *job, const Mesh *mesh)
{
    return job->options.clusters || (job->options.lods && !mesh_deforms(mesh) &&
                                     mesh_triangle_count(mesh) >= TOO_LARGE_AS_A_WHOLE);
}

static void hash_mesh(void *context, uint32_t mesh)
{
    const Job *job = context;
    job->states[mesh].content = key_of_mesh(&job->scene->meshes[mesh]);
}

static Hash index_key(Job *job)
{
    parallel_for(count_of(job->shapes), hash_mesh, job);
    Hash key = cache_key_start("index");
    HASH_VALUE(&key, job->options.clusters);
    for (uint32_t i = 0; i < count_of(job->shapes); i++)
        HASH_VALUE(&key, job->states[i].content);
    key_add_surroundings(&key, job->scene);
    return key;
}

static void load_shape(void *context, uint32_t index)
{
    const Job *job = context;
    const Mesh *mesh = &job->scene->meshes[index];
    MeshState *state = &job->states[index];
    if (!is_in_index(mesh))
        state->is_done =
            shape_load(job->options.cache_folder, state->key, mesh, &job->shapes[index]);
}

static void load_indexed(Job *job)
{
    CacheEntry entry;
    if (!cache_get(job->options.cache_folder, job->key, &entry))
        return;
    ByteReader reader = {.next = entry.head.data, .left = entry.head.size};
    for (uint32_t i = 0; i < count_of(job->shapes) && !reader.failed; i++) {
        if (is_in_index(&job->scene->meshes[i]))
            job->states[i].is_done = shape_take(&reader, &job->scene->meshes[i], &job->shapes[i]);
        else
            TAKE_VALUE(&reader, job->states[i].key);
    }
    if (!reader.failed)
        parallel_for(count_of(job->shapes), load_shape, job);
    cache_entry_free(&entry);
}

static void store_index(const Job *job)
{
    uint8_t *head = NULL;
    for (uint32_t i = 0; i < count_of(job->shapes); i++) {
        if (is_in_index(&job->scene->meshes[i]))
            shape_put(&head, &job->shapes[i]);
        else
            PUT_VALUE(&head, job->states[i].key);
    }
    cache_put(job->options.cache_folder, job->key, head, NULL);
    arrfree(head);
}

static void build_shape(void *context, uint32_t place)
{
    const Job *job = context;
    const Mesh *mesh = job->order[place];
    const uint32_t index = (uint32_t)(mesh - job->view.meshes);
    MeshState *state = &job->states[index];
    Shape *shape = &job->shapes[index];
    const bool clusters = gets_clusters(job, mesh);
    const char *folder = is_in_index(mesh) ? NULL : job->options.cache_folder;
    LodSetting setting = job->survey ? survey_setting(job->survey, index) : (LodSetting){0};
    if (folder)
        state->key = key_of_shape(state->content, mesh, &setting, clusters);
    if (shape_load(folder, state->key, mesh, shape)) {
        progress_advance(mesh_triangle_count(mesh));
    } else {
        *shape = shape_build(mesh, job->survey ? &setting : NULL, clusters);
        shape_store(folder, state->key, mesh, shape);
    }
    setting_free(&setting);
}

// The parts' shapes then depend on each other, so they are stored again, under the scene's key.
static void build_assembly(void *context, uint32_t index)
{
    const Job *job = context;
    const Assembly *assembly = &survey_assemblies(job->survey)[index];
    add_assembly_levels(job->shapes, &job->view, job->survey, assembly, job->options.clusters);
    for (uint32_t i = 0; i < count_of(assembly->parts); i++) {
        const uint32_t part = assembly->parts[i].mesh;
        const Mesh *mesh = &job->view.meshes[part];
        HASH_VALUE(&job->states[part].key, job->key);
        HASH_VALUE(&job->states[part].key, part);
        if (!is_in_index(mesh))
            shape_store(job->options.cache_folder, job->states[part].key, mesh, &job->shapes[part]);
    }
}

// A part that came from the index has its share of a stand-in already, so it starts again.
static void restart_parts(Job *job, const Assembly *assemblies)
{
    for (uint32_t i = 0; i < count_of(assemblies); i++) {
        for (uint32_t j = 0; j < count_of(assemblies[i].parts); j++) {
            const uint32_t part = assemblies[i].parts[j].mesh;
            if (job->states[part].is_done) {
                shape_free(&job->shapes[part]);
                arrput(job->order, &job->view.meshes[part]);
            }
        }
    }
}

static int compare_sizes(const void *left, const void *right)
{
    const Mesh *a = *(const Mesh *const *)left, *b = *(const Mesh *const *)right;
    return (arrlen(a->indices) < arrlen(b->indices)) - (arrlen(a->indices) > arrlen(b->indices));
}

// The first batch has every mesh that is held whole. Those with a source follow in their order, as
// many to a batch as may be in memory together. The caller frees the result.
static uint32_t *assign_batches(const Scene *scene, uint32_t *batch_count)
{
    uint32_t *batches = allocate(count_of(scene->meshes), sizeof *batches);
    uint64_t triangles = 0;
    *batch_count = 1;
    for (uint32_t i = 0; i < count_of(scene->meshes); i++) {
        if (!scene->meshes[i].source)
            continue;
        const uint32_t own = mesh_triangle_count(&scene->meshes[i]);
        if (triangles > 0 && triangles + own > MOST_TRIANGLES_HELD) {
            ++*batch_count;
            triangles = 0;
        }
        triangles += own;
        batches[i] = *batch_count - 1;
    }
    return batches;
}

static bool build_batch(Job *job, const uint32_t *batches, uint32_t batch, Error *error)
{
    const Mesh *meshes = job->scene->meshes;
    job->view = *job->scene;
    job->view.meshes = NULL;
    for (uint32_t i = 0; i < count_of(meshes); i++)
        arrput(job->view.meshes, meshes[i]);
    for (uint32_t i = 0; i < count_of(meshes); i++)
        if (batches[i] == batch && !job->states[i].is_done)
            arrput(job->order, &job->view.meshes[i]);

    bool ok = true;
    for (uint32_t i = 0; job->order && ok && i < count_of(meshes); i++)
        if (batches[i] == batch && meshes[i].source)
            ok = mesh_read_whole(&meshes[i], &job->view.meshes[i], error);
    if (job->order && ok) {
        job->survey = job->options.lods ? survey_scene(&job->view) : NULL;
        const Assembly *assemblies =
            job->survey && batch == 0 ? survey_assemblies(job->survey) : NULL;
        restart_parts(job, assemblies);
        // The largest go first, or one of them would be left running alone at the end.
        qsort((void *)job->order, count_of(job->order), sizeof *job->order, compare_sizes);
        parallel_for(count_of(job->order), build_shape, job);
        parallel_for(count_of(assemblies), build_assembly, job);
        if (job->survey)
            survey_free(job->survey);
    }
    for (uint32_t i = 0; i < count_of(meshes); i++)
        if (meshes[i].source && !job->view.meshes[i].source)
            mesh_free(&job->view.meshes[i]);
    arrfree(job->view.meshes);
    arrfree(job->order);
    return ok;
}

static bool build_missing(Job *job, Error *error)
{
    uint64_t missing = 0, triangles = 0;
    for (uint32_t i = 0; i < count_of(job->shapes); i++) {
        missing += !job->states[i].is_done;
        triangles += job->states[i].is_done ? 0 : mesh_triangle_count(&job->scene->meshes[i]);
    }
    if (missing == 0)
        return true;
    uint32_t batch_count, *batches = assign_batches(job->scene, &batch_count);
    progress_begin("building meshes", triangles);
    bool ok = true;
    for (uint32_t batch = 0; ok && batch < batch_count; batch++)
        ok = build_batch(job, batches, batch, error);
    progress_end();
    free(batches);
    if (ok && job->options.cache_folder)
        store_index(job);
    cache_trim(job->options.cache_folder, CACHE_LIMIT_BYTES);
    return ok;
}

static void unpage_shape(void *context, uint32_t index)
{
    Job *job = context;
    Shape *shape = &job->shapes[index], whole;
    if (!shape->paged)
        return;
    if (!shape_unpaged(shape, &whole)) {
        job->has_failed = true;
        return;
    }
    shape_free(shape);
    *shape = whole;
}

bool shapes_build(Shape **shapes, const Scene *scene, ShapeOptions options, Error *error)
{
    if (!options.lods) // little is left to build
        options.cache_folder = NULL;
    Job job = {scene, options, .states = allocate(count_of(scene->meshes), sizeof *job.states)};
    for (uint32_t i = 0; i < count_of(scene->meshes); i++)
        arrput(job.shapes, (Shape){0});
    job.key = options.cache_folder ? index_key(&job) : (Hash){0};
    load_indexed(&job);
    bool ok = build_missing(&job, error);
    if (ok && !options.clusters) // only the cluster stage can draw pages
        parallel_for(count_of(job.shapes), unpage_shape, &job);
    ok = ok && (!job.has_failed || failure(error, "a file of the cache changed while it was read"));
    free(job.states);
    if (!ok)
        shapes_free(job.shapes);
    *shapes = ok ? job.shapes : NULL;
    return ok;
}

void shapes_free(Shape *shapes)
{
    for (uint32_t i = 0; i < count_of(shapes); i++)
        shape_free(&shapes[i]);
    arrfree(shapes);
}
