#include <inttypes.h>

#include "app/cli/commands.h"
#include "app/cli/json.h"
#include "lib/layout/capacity.h"
#include "lib/scene/summary.h"

static json_t *json_point(FilePoint point)
{
    return json_pack("[fff]", point.x, point.y, point.z);
}

static void describe(const Scene *scene, bool as_json)
{
    const struct {
        const char *key, *label;
        uint64_t count;
    } counts[] = {
        {"objects", "objects", count_of(scene->objects)},
        {"triangles", "triangles", scene_triangle_count(scene)},
        {"meshes", "meshes", count_of(scene->meshes)},
        {"materials", "materials", count_of(scene->materials)},
        {"textures", "textures", count_of(scene->images)},
        {"cameras", "cameras", count_of(scene->cameras)},
        {"animated_objects", "animated objects", count_of(scene->movers)},
        {"points_and_lines", "points and lines (not drawn)", scene->skipped_objects},
    };
    Box bounds = scene_bounds(scene);
    if (box_is_empty(bounds))
        bounds = (Box){0};

    json_t *json = json_object();
    for (size_t i = 0; i < LENGTH(counts); i++) {
        json_object_set_new(json, counts[i].key, json_integer((json_int_t)counts[i].count));
        if (!as_json)
            printf("%-29s %" PRIu64 "\n", counts[i].label, counts[i].count);
    }
    json_object_set_new(json, "bounds_min", json_point(point_in_file(scene, bounds.low)));
    json_object_set_new(json, "bounds_max", json_point(point_in_file(scene, bounds.high)));
    if (as_json) {
        json_print_precisely(json);
        return;
    }
    json_decref(json);
    printf("%-29s ", "bounds");
    print_point(scene, bounds.low, stdout);
    fputs(" to ", stdout);
    print_point(scene, bounds.high, stdout);
    putchar('\n');
}

Status command_info(const Options *options, Error *error)
{
    Scene scene;
    if (!scene_open(&options->scene, scene_capacity(UINT32_MAX), &scene, error))
        return STATUS_FAILED;
    describe(&scene, options->json);
    scene_free(&scene);
    return STATUS_OK;
}
