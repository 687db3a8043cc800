#include "app/cli/option_rules.h"

#include <string.h>

#include "app/scene/builtin/builtin.h"
#include "base/os.h"

static bool looks_at_itself(const CameraOptions *camera)
{
    const FilePoint eye = camera->eye, target = camera->target;
    return camera->has_eye && camera->has_target && eye.x == target.x && eye.y == target.y &&
           eye.z == target.z;
}

static bool check_inspection(const Options *options, CommandBit command, Error *error)
{
    const Show show = options->settings.show;
    const CameraOptions *observer = &options->observer;
    if (show_is_inspection(show) && !(command & (VIEW | RENDER | LAB)))
        return failure(error, "--show %s is for `view` and `render`", SHOW_NAMES[show]);
    if (options->has_hi_z_level && show != SHOW_HI_Z)
        return failure(error, "--hi-z-level is for --show hi-z");
    if ((observer->has_eye || observer->has_target) && show != SHOW_FROZEN)
        return failure(error, "--observer-eye and --observer-target are for --show frozen");
    const Size size = options->size;
    if (options->has_pick && (options->pick.x >= size.width || options->pick.y >= size.height))
        return failure(error, "--pick %u,%u is outside the picture, whose last pixel is %u,%u",
                       options->pick.x, options->pick.y, size.width - 1, size.height - 1);
    if (looks_at_itself(observer))
        return failure(error, "--observer-eye and --observer-target are the same point");
    return true;
}

bool options_check_together(const Options *options, CommandBit command, Error *error)
{
    const SceneRequest *scene = &options->scene;
    if (command != LAB && options->word_count > (command == DOCTOR ? 0 : 1))
        return failure(error, "unexpected argument \"%s\"",
                       options->words[options->word_count - 1]);
    if (command != BENCH && options->methods[0] && options->methods[1])
        return failure(error, "only `bench` takes several methods");
    if (command == RENDER && !options->output && !options->commands && !options->has_pick &&
        !options->explain)
        return failure(error, "`render` needs -o FILE.png");
    if (scene->has_objects && !builtin_find(scene->name))
        return failure(error,
                       "--objects sizes a built-in scene; for copies of a file, use --scatter");
    if (scene->batches && strcmp(scene->name, "grid") != 0)
        return failure(error, "--batches is for the `grid` scene");
    if (options->has_sweep && options->sweep == SWEEP_BATCHES && strcmp(scene->name, "grid") != 0)
        return failure(error, "--sweep batches is for the `grid` scene");
    if (options->chart && !options->has_sweep && !scene->path && !options->has_time)
        return failure(error, "--svg draws a sweep or a path; add --sweep or --path");
    if (scene->path && (options->camera.has_eye || options->camera.has_target))
        return failure(error, "--path moves the camera, so --eye and --target cannot place it");
    if (scene->path && options->turn != 0)
        return failure(error, "--path moves the camera, so --turn cannot");
    if (options->csv && options->json)
        return failure(error, "choose one of --csv and --json");
    if (looks_at_itself(&options->camera))
        return failure(error, "--eye and --target are the same point");
    if (options->shader_folder && !os_is_folder(options->shader_folder))
        return failure(error, "--shader-dir %s: no such folder", options->shader_folder);
    return check_inspection(options, command, error);
}

void options_settle_overlaps(Options *options)
{
    Settings *settings = &options->settings;
    if (options->core) {
        if (options->has_shadows && settings->shadows)
            report("warning: --core draws no shadows, whatever --shadows says");
        if (options->has_ao && settings->ao)
            report("warning: --core has no ambient occlusion, whatever --ao says");
        if (options->has_cull && settings->cull & ~(uint32_t)CULL_CORE)
            report("warning: --core culls by frustum and distance at most, whatever --cull says");
        settings->cull &= CULL_CORE;
        settings->shadows = settings->ao = false;
        settings->aa &= options->has_aa;
        settings->forward = true;
    }
    if (settings->compaction == COMPACTION_SCAN && !settings->method->can_scan &&
        !options->methods[1])
        report("warning: %s does not compact by scan, whatever --compaction says",
               settings->method->name);
    if (settings->distance > 0 && !(settings->cull & CULL_DISTANCE))
        report("warning: --distance removes nothing unless --cull lists distance");
}
