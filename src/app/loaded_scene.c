#include "app/loaded_scene.h"

#include "lib/world/editor.h"

ShapeOptions shapes_for(const Settings *settings)
{
    return (ShapeOptions){.lods = settings->lod_error > 0,
                          .clusters = settings->cull & CULL_CLUSTER ||
                                      settings->method->rasteriser == RASTERISER_COMPUTE};
}

LoadedScene *loaded_scene_create(Scene scene, ShapeOptions shapes, bool swarms, Error *error)
{
    LoadedScene *loaded = allocate(1, sizeof *loaded);
    world_start(&loaded->world, &loaded->scene, &loaded->layout, shapes);
    SceneHandles handles;
    const bool given = scene_give(&scene, &loaded->world, &handles, error);
    if (given && swarms)
        loaded->swarm = swarm_create(&scene, &handles);
    scene_handles_free(&handles);

    loaded->scene.cameras = scene.cameras;
    scene.cameras = NULL;
    loaded->scene.paths = scene.paths;
    scene.paths = NULL;
    loaded->scene.names = scene.names;
    scene.names = (Names){0};
    memcpy(loaded->scene.origin, scene.origin, sizeof scene.origin);
    loaded->scene.draw_distance = scene.draw_distance;
    loaded->scene.skipped_objects = scene.skipped_objects;
    scene_free(&scene);

    if (!given ||
        !(od_build(&loaded->world) == OD_OK || failure(error, "%s", loaded->world.error.message))) {
        loaded_scene_free(loaded);
        return NULL;
    }
    loaded->world.options.cache_folder = NULL; // it is the caller's, and no edit adds a mesh
    for (uint32_t i = 0; i < count_of(loaded->scene.meshes); i++)
        mesh_close_source(&loaded->scene.meshes[i]);
    return loaded;
}

static void unload(LoadedScene *loaded)
{
    if (!loaded->renderer)
        return;
    command_log_destroy(loaded->command_log);
    method_state_free(&loaded->methods);
    world_unload(&loaded->world);
}

bool loaded_scene_upload(LoadedScene *loaded, Programs *programs, Error *error)
{
    unload(loaded);
    Renderer *r = loaded->renderer = renderer_create(programs, &loaded->layout, error);
    if (!r)
        return false;
    loaded->world.programs = programs;
    loaded->world.renderer = r;
    loaded->command_log = command_log_create(r);
    loaded->inspector = inspector_create(&r->gpu);
    r->inspected.fates = buffer_create(&r->gpu, "Fates", "objects' fates", 0);
    r->inspected.fragment_counts = buffer_create(&r->gpu, "Overdraw", "fragment counts", 0);
    return true;
}

static bool edit(LoadedScene *loaded, const Settings *settings, const Viewpoint *viewpoint,
                 Error *error)
{
    OdWorld *world = &loaded->world;
    if (loaded->swarm && !loaded->holds_still &&
        !swarm_step(loaded->swarm, world, viewpoint->seconds, error))
        return false;
    if (world->editor) {
        editor_mirror_moves(world->editor, method_lists_on_cpu(settings->method));
        loaded->methods.cpu_list.is_of_any_view = false;
    }
    return world_flush(world, error);
}

bool loaded_scene_draw(LoadedScene *loaded, const Settings *settings, const Viewpoint *viewpoint,
                       Error *error)
{
    Frame frame;
    if (!edit(loaded, settings, viewpoint, error) ||
        !frame_begin(&frame, loaded->renderer, settings, viewpoint, error))
        return false;
    method_draw_opaque(&loaded->methods, &frame);
    return frame_end(&frame, error);
}

void loaded_scene_free(LoadedScene *loaded)
{
    if (!loaded)
        return;
    unload(loaded);
    swarm_free(loaded->swarm);
    world_free(&loaded->world);
    layout_free(&loaded->layout);
    scene_free(&loaded->scene);
    free(loaded);
}
