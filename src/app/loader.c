#include "app/loader.h"

#include "app/scene/builtin/builtin.h"
#include "base/os.h"
#include "lib/layout/capacity.h"

struct Loader {
    SceneRequest request; // owns its name
    ShapeOptions shapes;
    Room room;
    Thread *thread;
    atomic_bool ready;
    Stage *stage;
    Error error;
};

static void load(void *argument)
{
    Loader *loader = argument;
    const SceneRequest *request = &loader->request;
    const Builtin *builtin = request->build ? NULL : builtin_find(request->name);
    Scene scene;
    if (scene_open(request, loader->room, &scene, &loader->error)) {
        loader->stage =
            stage_create(scene, loader->shapes, builtin && builtin->swarms, &loader->error);
        if (!loader->stage)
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
    loader->room = room_in(can->storage_block_bytes);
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

Stage *loader_take(Loader *loader, Error *error)
{
    if (loader->thread)
        os_thread_join(loader->thread);
    Stage *stage = loader->stage;
    loader->thread = NULL;
    loader->stage = NULL;
    if (!stage)
        *error = loader->error;
    return stage;
}

void loader_free(Loader *loader)
{
    if (!loader)
        return;
    stage_free(loader_take(loader, &(Error){""}));
    free((char *)loader->request.name);
    free(loader);
}
