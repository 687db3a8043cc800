// On damaged files assimp crashes, loops for ever and asks for terabytes. So it runs in a process
// of its own, which sends back the finished scene.
#include "app/scene/read/import/import.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <limits.h>
#include <string.h>

#include "app/scene/read/import/steps.h"

enum { INPUT_PATH, INPUT_OPTIONS, INPUT_FILE };

typedef enum { DAE_IDS, DAE_NAMES } DaeNaming;

// NULL if the file is refused. It lasts until the process ends.
static const struct aiScene *load_as(Reading *reading, Bytes file, DaeNaming naming)
{
    struct aiPropertyStore *properties = aiCreatePropertyStore();
    // Or a file with bones and no meshes gets made-up ones.
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES,
                               naming == DAE_NAMES);
    const size_t mark = byte_order_mark_size(file.data, file.size);
    const struct aiScene *source = aiImportFileFromMemoryWithProperties(
        (const char *)file.data + mark, (unsigned int)(file.size - mark), 0,
        reading_is(reading, ".fbx") ? "fbx" : "dae", properties);
    aiReleasePropertyStore(properties);

    const char *cause = source ? "" : aiGetErrorString();
    if (strstr(cause, "bad_alloc"))
        reading_fail(reading, "it needs more memory than a file of its size may have");
    else if (strstr(cause, "___magic___")) // assimp's name for a file in memory
        reading_fail(reading, "it cannot be read: it is damaged, or not what its name says");
    else if (!source)
        reading_fail(reading, "it cannot be read: %s", cause);
    return source;
}

static bool has_namesakes(const struct aiNode *root)
{
    struct {
        const char *key;
        bool value;
    } *seen = NULL;
    const struct aiNode **nodes = NULL;
    arrput(nodes, root);
    for (uint32_t i = 0; i < count_of(nodes); i++) {
        const struct aiNode *node = nodes[i];
        shput(seen, node->mName.data, true);
        for (uint32_t child = 0; child < node->mNumChildren; child++)
            arrput(nodes, node->mChildren[child]);
    }
    const bool found = shlenu(seen) < arrlenu(nodes);
    arrfree(nodes);
    shfree(seen);
    return found;
}

// assimp's bones and tracks find their nodes by name, and a DAE file's names need not differ. Where
// that could move the wrong node, the nodes go by their ids.
static const struct aiScene *load(Reading *reading, Bytes file)
{
    const struct aiScene *named = load_as(reading, file, DAE_NAMES);
    if (!named || !named->mRootNode || !reading_is(reading, ".dae") ||
        !has_namesakes(named->mRootNode))
        return named;
    const struct aiScene *by_id = load_as(reading, file, DAE_IDS);
    bool finds_nodes = !by_id || by_id->mNumAnimations > 0;
    for (uint32_t i = 0; by_id && i < by_id->mNumMeshes; i++)
        finds_nodes |= by_id->mMeshes[i]->mNumBones > 0;
    aiReleaseImport(finds_nodes ? named : by_id);
    return finds_nodes ? by_id : named;
}

// Keeps the meshes and materials that objects use, so that no unused image is decoded.
static void keep_used(Reading *reading, const struct aiScene *source)
{
    Scene *scene = &reading->scene;
    Mesh *all = scene->meshes;
    scene->meshes = NULL;
    uint32_t *mesh_of = indices_unset(count_of(all));
    uint32_t *material_of = indices_unset(source->mNumMaterials);
    for (uint32_t i = 0; i < count_of(scene->objects); i++) {
        Object *object = &scene->objects[i];
        if (mesh_of[object->mesh] == NONE) {
            mesh_of[object->mesh] = count_of(scene->meshes);
            name_mesh(&scene->names, count_of(scene->meshes),
                      object_names(&scene->names, i, NONE).mesh);
            arrput(scene->meshes, all[object->mesh]);
            all[object->mesh] = (Mesh){0};
        }
        if (material_of[object->material] == NONE)
            material_of[object->material] = import_material(reading, source, object->material);
        object->mesh = mesh_of[object->mesh];
        object->material = material_of[object->material];
    }
    for (uint32_t i = 0; i < count_of(all); i++)
        mesh_free(&all[i]);
    arrfree(all);
    free(mesh_of);
    free(material_of);
}

static void import_scene(Reading *reading, Bytes file)
{
    const struct aiScene *source = load(reading, file);
    for (uint32_t i = 0; source && i < source->mNumMeshes && !reading->failed; i++)
        arrput(reading->scene.meshes, import_mesh(reading, source, i));
    if (source && !reading->failed && import_nodes(reading, source))
        keep_used(reading, source);
    if (reading->failed)
        scene_free(&reading->scene);
}

static void import_and_send(const Bytes *inputs, FILE *stream)
{
    ReadOptions options;
    memcpy(&options, inputs[INPUT_OPTIONS].data, sizeof options);
    options.files = NULL; // it points into the other process
    Reading reading = reading_start((const char *)inputs[INPUT_PATH].data, &options);
    reading.bytes_read = inputs[INPUT_FILE].size;
    import_scene(&reading, inputs[INPUT_FILE]);
    transfer_send(&reading, stream);
}

bool import_read(Reading *reading, Bytes file)
{
    if (file.size > UINT_MAX)
        return refuse(reading, "it is past the limit of 4 GiB for FBX and DAE");
    const uint32_t seconds = LIMIT_IMPORT_SECONDS + (uint32_t)(file.size >> 20);
    const Finished import = os_run_apart(&(IsolatedTask){
        .work = import_and_send,
        .inputs = {[INPUT_PATH] = {(uint8_t *)reading->path, strlen(reading->path)},
                   [INPUT_OPTIONS] = {(uint8_t *)&reading->options, sizeof reading->options},
                   [INPUT_FILE] = file},
        .cpu_seconds = seconds,
        .more_bytes = LIMIT_FREE_BYTES + (uint64_t)LIMIT_EXPANSION * file.size});
    if (import.timed_out)
        reading_fail(reading, "it is damaged or too complex: reading it took over %u s", seconds);
    else if (import.signal != 0)
        reading_fail(reading, "it is damaged: it crashed the importer (signal %d)", import.signal);
    else if (import.status != 0)
        reading_fail(reading, "the importer gave up: %.*s", (int)strcspn(import.errors, "\n"),
                     import.errors);
    else if (!transfer_receive(reading, (Bytes){(uint8_t *)import.output, import.output_size}))
        reading_fail(reading, "the imported scene does not fit in memory");
    free(import.output);
    free(import.errors);
    return !reading->failed;
}
