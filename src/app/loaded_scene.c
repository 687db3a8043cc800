#include "app/loaded_scene.h"

#include "lib/streaming.h"
#include "lib/world/editor.h"

ShapeOptions shapes_for(const Settings *settings)
{
    return (ShapeOptions){.lods = settings->lod_error > 0 || settings->geometry_budget > 0,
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
        editor_mirror_moves(world->editor, settings->method->lists_on_cpu);
        loaded->methods.cpu_list.is_of_any_view = false;
    }
    return world_flush(world, error);
}

static bool draw_once(LoadedScene *loaded, const Settings *settings, const Viewpoint *viewpoint,
                      Error *error)
{
    Frame frame;
    if (!frame_begin(&frame, loaded->renderer, settings, viewpoint, error))
        return false;
    method_draw_opaque(&loaded->methods, &frame);
    return frame_end(&frame, error);
}

bool budget_too_small(const Settings *settings, const PageReport *pages, Error *error)
{
    const unsigned mib = (unsigned)(pages->budget_bytes >> 20);
    return settings->geometry_budget > 0
               ? failure(error,
                         "--geometry-budget %u is too small for this view: raise it, or "
                         "--lod-error",
                         mib)
               : failure(error,
                         "this view needs more than the %u MB of geometry that the GPU is "
                         "given: raise --lod-error, or --geometry-budget",
                         mib);
}

// What the frame has added to must not count it twice.
static void forget_frame(LoadedScene *loaded)
{
    Renderer *r = loaded->renderer;
    antialiasing_restart(&r->state->antialiasing);
    command_log_forget_frame(loaded->command_log);
    if (r->inspected.fragment_counts->bytes > 0)
        buffer_zero(&r->gpu, r->inspected.fragment_counts, SIZE_MAX);
}

static bool draw_until_complete(LoadedScene *loaded, Settings settings, const Viewpoint *viewpoint,
                                Error *error)
{
    enum { MOST_ATTEMPTS = 200 }; // past that, pages are taking each other's places
    Renderer *r = loaded->renderer;
    const bool may_raise =
        loaded->patience == PATIENCE_RAISES_BUDGET && settings.geometry_budget > 0;
    uint32_t *raised = &loaded->raised_budgets[settings.lod_error == 0];
    for (int attempt = 1;; attempt++) {
        if (may_raise)
            settings.geometry_budget = MAX(settings.geometry_budget, *raised);
        if (!draw_once(loaded, &settings, viewpoint, error))
            return false;
        const Completeness completeness =
            renderer_catch_up(r, (CatchUp){.same_picture = loaded->holds_still});
        if (!gl_take_fault(r->gpu.gl, error))
            return false;
        if (completeness == FRAME_IS_COMPLETE)
            return true;
        if (completeness == FRAME_EXCEEDS_BUDGET || attempt % MOST_ATTEMPTS == 0) {
            const PageReport pages = renderer_pages(r);
            if (!may_raise || settings.geometry_budget > UINT16_MAX)
                return budget_too_small(&settings, &pages, error);
            *raised = 2 * settings.geometry_budget;
        }
        forget_frame(loaded);
    }
}

bool loaded_scene_draw(LoadedScene *loaded, const Settings *settings, const Viewpoint *viewpoint,
                       Error *error)
{
    if (!edit(loaded, settings, viewpoint, error))
        return false;
    const bool waits = loaded->patience == PATIENCE_FOR_LISTS ||
                       (loaded->patience != PATIENCE_NONE && layout_has_pages(&loaded->layout));
    return waits ? draw_until_complete(loaded, *settings, viewpoint, error)
                 : draw_once(loaded, settings, viewpoint, error);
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
