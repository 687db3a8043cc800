#include <string.h>

#include "lib/api/checks.h"
#include "lib/streaming.h"

// A world with all that it points to.
typedef struct {
    OdWorld world;
    Scene scene;
    Layout layout;
    Gl gl;
    Programs programs;
    char cache_folder[];
} OwnWorld;

static OdWorld *refuse(OdError *error, OdResult code, const char *message)
{
    if (error) {
        error->code = code;
        snprintf(error->message, sizeof error->message, "%s", message);
    }
    return NULL;
}

OdWorld *od_create(const OdDesc *desc, OdError *error)
{
    if (!desc || !desc->get_proc_address)
        return refuse(error, OD_ERROR_INVALID_ARGUMENT, "OdDesc.get_proc_address is NULL");
    const char *folder = desc->cache_folder ? desc->cache_folder : "";
    OwnWorld *own = calloc(1, sizeof *own + strlen(folder) + 1);
    if (!own)
        return refuse(error, OD_ERROR_OUT_OF_MEMORY, "out of memory");
    Error reason;
    if (!gl_adopt(&own->gl, desc->get_proc_address, &reason)) {
        free(own);
        return refuse(error, OD_ERROR_DRIVER, reason.text);
    }
    memcpy(own->cache_folder, folder, strlen(folder) + 1);
    own->scene = scene_empty();
    own->programs.gl = &own->gl;
    world_start(&own->world, &own->scene, &own->layout,
                (ShapeOptions){!desc->full_detail_only, !desc->no_clusters,
                               *folder ? own->cache_folder : NULL});
    own->world.geometry_budget = desc->geometry_budget;
    own->world.programs = &own->programs;
    return &own->world;
}

void od_destroy(OdWorld *world)
{
    if (!world)
        return;
    OwnWorld *own = (OwnWorld *)world;
    world_free(world);
    programs_free(&own->programs);
    layout_free(&own->layout);
    scene_free(&own->scene);
    free(own);
}

const OdError *od_last_error(const OdWorld *world)
{
    return &world->error;
}

OdResult od_build(OdWorld *world)
{
    WORLD_CALL(world, world->error.code)
    world_build(world);
    return OD_OK;
}

OdResult od_finish(OdWorld *world)
{
    WORLD_CALL(world, world->error.code)
    world_build(world);
    if (world->editor)
        geometries_advance(world->editor, true);
    world->waits_for_pages = true;
    return OD_OK;
}

OdTransform od_transform(const float *matrix)
{
    OdTransform transform;
    for (int i = 0; i < 12; i++)
        transform.rows[i / 4][i % 4] = matrix[i % 4 * 4 + i / 4];
    return transform;
}

OdStats od_stats(OdWorld *world)
{
    if (world->editor)
        objects_count_removed(world->editor);
    const uint32_t laid_out = layout_shown_objects(world->layout);
    OdStats stats = {.objects = count_of(world->posed) +
                                (world->is_built ? laid_out : count_of(world->scene->objects))};
    if (!world->renderer)
        return stats;
    while (reports_take(&world->renderer->reports, false, &world->latest_report)) {
    }
    stats.drawn_objects = world->latest_report.drawn_objects;
    stats.drawn_triangles = world->latest_report.drawn_triangles;
    stats.gpu_ms = world->latest_report.gpu_ms;
    stats.gpu_bytes = renderer_gpu_bytes(world->renderer);
    const PageReport pages = renderer_pages(world->renderer);
    stats.geometry_bytes = pages.geometry_bytes;
    stats.pages = pages.all;
    stats.resident_pages = pages.resident;
    stats.missing_pages = pages.missing;
    stats.budget_is_too_small = pages.budget_is_too_small;
    return stats;
}
