#include "app/loader.h"

#include <string.h>

#include "app/scene/builtin/builtin.h"
#include "base/os.h"
#include "lib/layout/capacity.h"

struct Loader {
    SceneRequest request; // owns its name
    ShapeOptions shapes;  // owns its folder
    SceneCapacity capacity;
    Thread *thread;
    atomic_bool ready;
    LoadedScene *loaded;
    Error error;
};

// NULL for none. The caller frees it.
static char *choose_cache_folder(const char *chosen)
{
    if (!chosen)
        chosen = getenv("ONEDRAW_CACHE");
    if (chosen && *chosen)
        return strcmp(chosen, "off") == 0 ? NULL : format_text("%s", chosen);
    char *caches = os_cache_folder(), *folder = caches ? format_text("%s/onedraw", caches) : NULL;
    free(caches);
    return folder;
}

static void load(void *argument)
{
    Loader *loader = argument;
    const SceneRequest *request = &loader->request;
    const Builtin *builtin = request->build ? NULL : builtin_find(request->name);
    Scene scene;
    if (scene_open(request, loader->capacity, &scene, &loader->error)) {
        loader->loaded =
            loaded_scene_create(scene, loader->shapes, builtin && builtin->swarms, &loader->error);
        if (!loader->loaded)
            error_prefix(&loader->error, "%s", request->name);
    }
    loader->ready = true;
}

Loader *loader_start(const SceneRequest *request, ShapeOptions shapes, const Capabilities *can)
{
    Loader *loader = allocate(1, sizeof *loader);
    loader->request = *request;
    loader->request.name = format_text("%s", request->name);
    loader->shapes = shapes;
    loader->shapes.cache_folder = choose_cache_folder(request->cache);
    loader->request.read.excerpts = true;
    loader->request.read.cache_folder = loader->shapes.cache_folder;
    loader->capacity = scene_capacity(can->storage_block_bytes);
    loader->thread = os_thread_start(load, loader);
    return loader;
}

bool loader_is_ready(const Loader *loader)
{
    return loader->ready;
}

const char *loader_name(const Loader *loader)
{
    return loader->request.name;
}

LoadedScene *loader_take(Loader *loader, Error *error)
{
    if (loader->thread)
        os_thread_join(loader->thread);
    LoadedScene *loaded = loader->loaded;
    loader->thread = NULL;
    loader->loaded = NULL;
    if (!loaded)
        *error = loader->error;
    return loaded;
}

void loader_free(Loader *loader)
{
    if (!loader)
        return;
    loaded_scene_free(loader_take(loader, &(Error){""}));
    free((char *)loader->request.name);
    free((char *)loader->shapes.cache_folder);
    free(loader);
}
