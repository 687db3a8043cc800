#include "app/loader.h"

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
    Stage *stage = allocate(1, sizeof *stage);
    if (!scene_open(&loader->request, loader->room, &stage->scene, &loader->error)) {
        free(stage);
    } else if (!layout_build(&stage->layout, &stage->scene, loader->shapes, &loader->error)) {
        error_prefix(&loader->error, "%s", loader->request.name);
        stage_free(stage);
    } else {
        loader->stage = stage;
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
