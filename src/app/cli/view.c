#include "app/cli/commands.h"
#include "app/cli/json.h"
#include "app/headless.h"
#include "app/viewer/viewer.h"
#include "app/viewer/window.h"

static Status render_instead(const Options *options, Error *error)
{
    Options headless = *options;
    headless.output = "onedraw.png";
    const Status status = command_render(&headless, error);
    if (status == STATUS_OK)
        report("there is no display, so the picture went to %s", headless.output);
    return status;
}

Status command_view(const Options *options, Error *error)
{
    if (!display_open())
        return render_instead(options, error);
    if (options->device != BEST_DEVICE)
        report("--device does not move the window: the desktop chooses its GPU");
    const ViewerRequest request = {.scene = options->scene,
                                   .sizes_scene = options->word_count == 0 &&
                                                  !options->scene.has_objects &&
                                                  !options->scene.scatter,
                                   .camera = options->camera,
                                   .observer = options->observer,
                                   .hi_z_level = options->hi_z_level,
                                   .size_in_points = !options->has_size,
                                   .keeps_output_clear = options->json,
                                   .settings = options->settings,
                                   .width = options->size.width,
                                   .height = options->size.height,
                                   .frames = options->frames,
                                   .turn = options->turn,
                                   .time = options->time,
                                   .shader_folder = options->shader_folder};
    FrameReport last;
    const bool ok = viewer_run(&request, &last, error);
    if (ok && options->json)
        json_print(last.method ? json_of_report(&last) : json_object());
    return ok ? STATUS_OK : STATUS_FAILED;
}
