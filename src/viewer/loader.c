#include "viewer/loader.h"

#include "base/os.h"
#include "layout/capacity.h"

struct Loader {
    SceneRequest request; // owns its name
    Room room;
    Thread *thread;
    atomic_bool ready;
    Stage *stage;
    Error error;
};

void stage_free(Stage *stage)
{
    if (stage)
        stage_close(stage);
    free(stage);
}

static void load(void *argument)
{
    Loader *loader = argument;
    Stage *stage = allocate(1, sizeof *stage);
    // With LODs and clusters whatever the settings are, since a key can switch them on.
    const ShapeOptions shapes = {.lods = true, .clusters = true};
    if (!scene_open(&loader->request, loader->room, &stage->scene, &loader->error)) {
        free(stage);
    } else if (!layout_build(&stage->layout, &stage->scene, shapes, &loader->error)) {
        error_prefix(&loader->error, "%s", loader->request.name);
        stage_free(stage);
    } else {
        loader->stage = stage;
    }
    loader->ready = true;
}

Loader *loader_start(const SceneRequest *request, const Capabilities *can)
{
    Loader *loader = allocate(1, sizeof *loader);
    loader->request = *request;
    loader->request.name = format_text("%s", request->name);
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
