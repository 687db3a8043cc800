#include "app/stage.h"

#include "lib/world/editor.h"

ShapeOptions shapes_for(const Settings *settings)
{
    return (ShapeOptions){.lods = settings->lod_error > 0,
                          .clusters = settings->cull & CULL_CLUSTER ||
                                      settings->method->rasteriser == RASTERISER_COMPUTE};
}

Stage *stage_create(Scene scene, ShapeOptions shapes, bool swarms, Error *error)
{
    Stage *stage = allocate(1, sizeof *stage);
    world_start(&stage->world, &stage->scene, &stage->layout, shapes);
    SceneHandles handles;
    const bool given = scene_give(&scene, &stage->world, &handles, error);
    if (given && swarms)
        stage->swarm = swarm_create(&scene, &handles);
    scene_handles_free(&handles);

    stage->scene.cameras = scene.cameras;
    scene.cameras = NULL;
    memcpy(stage->scene.origin, scene.origin, sizeof scene.origin);
    stage->scene.draw_distance = scene.draw_distance;
    stage->scene.skipped_objects = scene.skipped_objects;
    scene_free(&scene);

    if (given &&
        (od_build(&stage->world) == OD_OK || failure(error, "%s", stage->world.error.message)))
        return stage;
    stage_free(stage);
    return NULL;
}

static void unload(Stage *stage)
{
    if (!stage->renderer)
        return;
    command_log_destroy(stage->command_log);
    method_state_free(&stage->methods);
    world_unload(&stage->world);
}

bool stage_upload(Stage *stage, Programs *programs, Error *error)
{
    unload(stage);
    Renderer *r = stage->renderer = renderer_create(programs, &stage->layout, error);
    if (!r)
        return false;
    stage->world.programs = programs;
    stage->world.renderer = r;
    stage->command_log = command_log_create(r);
    stage->inspector = (Inspector){buffer_create(&r->gpu, "Boxed", "objects with bounds shown", 0),
                                   uniforms_create(&r->gpu, "FrozenBlock"), target_create(&r->gpu)};
    r->inspected.fates = buffer_create(&r->gpu, "Fates", "objects' fates", 0);
    r->inspected.fragment_counts = buffer_create(&r->gpu, "Overdraw", "fragment counts", 0);
    return true;
}

static bool edit(Stage *stage, const Settings *settings, const Shot *shot, Error *error)
{
    OdWorld *world = &stage->world;
    if (stage->swarm && !stage->holds_still &&
        !swarm_step(stage->swarm, world, shot->seconds, error))
        return false;
    if (world->editor) {
        editor_mirror_moves(world->editor, method_lists_on_cpu(settings->method));
        stage->methods.cpu_list.is_of_any_view = false;
    }
    return world_flush(world, error);
}

bool stage_draw(Stage *stage, const Settings *settings, const Shot *shot, Error *error)
{
    Frame frame;
    if (!edit(stage, settings, shot, error) ||
        !frame_begin(&frame, stage->renderer, settings, shot, error))
        return false;
    method_draw_opaque(&stage->methods, &frame);
    return frame_end(&frame, error);
}

void stage_free(Stage *stage)
{
    if (!stage)
        return;
    unload(stage);
    swarm_free(stage->swarm);
    world_free(&stage->world);
    layout_free(&stage->layout);
    scene_free(&stage->scene);
    free(stage);
}
