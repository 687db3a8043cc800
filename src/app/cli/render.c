#include <inttypes.h>

#include "app/cli/commands.h"
#include "app/cli/dump.h"
#include "app/cli/explain.h"
#include "app/cli/json.h"
#include "app/cli/offscreen.h"
#include "app/scene/picture.h"
#include "app/viewer/overlay/legend.h"
#include "base/progress.h"

static bool draw_frames(const Offscreen *offscreen, const Options *options,
                        const Inspection *inspection, Error *error)
{
    LoadedScene *loaded = offscreen->loaded;
    const Renderer *r = loaded->renderer;
    const uint32_t frames = MAX(options->frames, 1);
    Progress progress = progress_start("drawing");
    for (uint32_t frame = 0; frame < frames; frame++) {
        const Viewpoint viewpoint = sequence_frame(&offscreen->sequence, frame);
        if (options->explain && !inspect_prepare(loaded, &options->settings, &viewpoint, error))
            return false;
        if ((options->commands || options->has_pick || options->explain) && frame + 1 == frames)
            command_log_watch(loaded->command_log, UINT32_MAX);
        if (frame + 1 == frames)
            antialiasing_restart(&r->state->antialiasing);
        if (!inspect_draw(loaded, &options->settings, &viewpoint, inspection, error))
            return false;
        progress_show(&progress, (double)frame / frames);
    }
    progress_clear();
    command_log_end_frame(loaded->command_log);
    if (options->has_hi_z_level && options->hi_z_level > inspect_top_level(r))
        return failure(error, "--hi-z-level %u: at this size the pyramid's top is level %u",
                       options->hi_z_level, inspect_top_level(r));
    return true;
}

// Takes the rest of the samples that anti-aliasing needs of the last frame.
static bool finish_picture(const Offscreen *offscreen, const Options *options, Error *error)
{
    const Viewpoint viewpoint = sequence_frame(&offscreen->sequence, MAX(options->frames, 1) - 1);
    offscreen->loaded->holds_still = true;
    for (int sample = 1; settings_in_use(&options->settings).aa && sample < AA_SAMPLES; sample++)
        if (!loaded_scene_draw(offscreen->loaded, &options->settings, &viewpoint, error))
            return false;
    return true;
}

static void print_report(const LoadedScene *loaded, const Options *options, const FrameReport *last,
                         const Answers *answers)
{
    if (options->json) {
        json_t *json = json_of_report(last);
        if (options->commands)
            json_object_set_new(json, "draws",
                                dump_as_json(command_log_read(loaded->command_log, true)));
        answers_add_to_json(answers, options, json);
        json_print(json);
        return;
    }
    printf("%s: %u of %u objects, %" PRIu64 " triangles, %u draw call%s\n",
           options->output ? options->output : options->scene.name, last->drawn_objects,
           layout_shown_objects(&loaded->layout), last->drawn_triangles, last->draw_calls,
           last->draw_calls == 1 ? "" : "s");
    if (options->commands)
        dump_as_text(command_log_read(loaded->command_log, true));
    answers_print(answers, options);
}

static bool save(const Offscreen *offscreen, const Options *options, const Inspection *inspection,
                 Error *error)
{
    const LoadedScene *loaded = offscreen->loaded;
    Renderer *r = loaded->renderer;
    const FrameReport last = reports_take_last(&r->reports);
    r->observer = (Observer){0};
    const Viewpoint viewpoint = sequence_frame(&offscreen->sequence, MAX(options->frames, 1) - 1);
    Answers answers = answers_find(
        &(DrawnFrame){offscreen->loaded, &options->settings, &viewpoint, inspection}, options);
    if (options->output && !finish_picture(offscreen, options, error)) {
        answers_free(&answers);
        return false;
    }
    if (options->legend)
        draw_legend_into_picture(r, options->settings.show, inspection, &last);
    const Image picture = renderer_read_color(r);
    const bool ok = gl_check(r->gpu.gl, error) &&
                    (!options->output || picture_save(&picture, options->output, error));
    free(picture.pixels);
    if (ok)
        print_report(loaded, options, &last, &answers);
    answers_free(&answers);
    return ok;
}

Status command_render(const Options *options, Error *error)
{
    if (options->output && !picture_check_path(options->output, error))
        return STATUS_FAILED;
    Offscreen offscreen;
    if (!offscreen_open(&offscreen, options, shapes_for(&options->settings), error))
        return STATUS_FAILED;
    Renderer *r = offscreen.loaded->renderer;
    const CameraRequest observer = camera_request(&offscreen.loaded->scene, &options->observer);
    const Inspection inspection = {
        .observer = inspect_observer(r, &options->settings, &offscreen.sequence.first, &observer),
        .smooth = true,
        .hi_z_level = options->hi_z_level};
    const bool ok = draw_frames(&offscreen, options, &inspection, error) &&
                    save(&offscreen, options, &inspection, error);
    offscreen_close(&offscreen);
    return ok ? STATUS_OK : STATUS_FAILED;
}
