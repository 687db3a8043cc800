#include <inttypes.h>

#include "app/cli/commands.h"
#include "app/cli/dump.h"
#include "app/cli/explain.h"
#include "app/cli/json.h"
#include "app/cli/offscreen.h"
#include "app/scene/numbered.h"
#include "app/scene/picture.h"
#include "app/viewer/overlay/legend.h"
#include "base/progress.h"

typedef struct {
    FrameReport last;
    Answers answers; // about the last frame
    PictureQueue pictures;
} Results;

static bool check_outputs(const char *output, Error *error)
{
    char **files = numbered_files(output);
    bool ok = picture_check_path(output, error);
    for (uint32_t i = 0; ok && i < count_of(files); i++)
        ok = picture_check_path(files[i], error);
    texts_free(files);
    return ok;
}

// Takes the rest of the samples that anti-aliasing needs of the frame just drawn.
static bool finish_picture(LoadedScene *loaded, const Settings *settings,
                           const Viewpoint *viewpoint, Error *error)
{
    loaded->holds_still = true;
    bool ok = true;
    const Antialiasing *aa = &loaded->renderer->state->antialiasing; // new pages restart it
    while (ok && settings_in_use(settings).aa && aa->frames < AA_SAMPLES)
        ok = loaded_scene_draw(loaded, settings, viewpoint, error);
    loaded->holds_still = false;
    return ok;
}

static bool save(const Offscreen *offscreen, const Options *options, const Inspection *inspection,
                 uint32_t frame, Results *results, Error *error)
{
    Renderer *r = offscreen->loaded->renderer;
    const Viewpoint viewpoint = sequence_frame(&offscreen->sequence, frame);
    if (!finish_picture(offscreen->loaded, &options->settings, &viewpoint, error))
        return false;
    if (options->legend)
        draw_legend_into_picture(r, options->settings.show, inspection, &results->last);
    char *name = numbered_name(options->output, frame);
    const bool ok = gl_check(r->gpu.gl, error) &&
                    picture_queue_add(&results->pictures, renderer_read_color(r), name, error);
    free(name);
    return ok;
}

static bool draw_frames(const Offscreen *offscreen, const Options *options, uint32_t frames,
                        Results *results, Error *error)
{
    LoadedScene *loaded = offscreen->loaded;
    Renderer *r = loaded->renderer;
    const CameraRequest observer = camera_request(&loaded->scene, &options->observer);
    const Inspection inspection = {
        .observer = inspect_observer(r, &options->settings, &offscreen->sequence.first, &observer),
        .smooth = true,
        .hi_z_level = options->hi_z_level};
    const bool saves_each = options->output && name_is_numbered(options->output);
    Progress progress = progress_start("drawing");
    for (uint32_t frame = 0; frame < frames; frame++) {
        progress_show(&progress, (double)frame / frames);
        const Viewpoint viewpoint = sequence_frame(&offscreen->sequence, frame);
        const bool is_last = frame + 1 == frames;
        if (options->explain && !inspect_prepare(loaded, &options->settings, &viewpoint, error))
            return false;
        if (is_last && (options->commands || options->has_pick || options->explain))
            command_log_watch(loaded->command_log, UINT32_MAX);
        if (is_last || saves_each)
            antialiasing_restart(&r->state->antialiasing);
        if (!inspect_draw(loaded, &options->settings, &viewpoint, &inspection, error))
            return false;
        if (!is_last && !saves_each)
            continue;
        command_log_end_frame(loaded->command_log);
        r->observer = (Observer){0};
        results->last = reports_take_last(&r->reports);
        if (options->has_hi_z_level && options->hi_z_level > inspect_top_level(r))
            return failure(error, "--hi-z-level %u: at this size the pyramid's top is level %u",
                           options->hi_z_level, inspect_top_level(r));
        if (is_last)
            results->answers = answers_find(
                &(DrawnFrame){loaded, &options->settings, &viewpoint, &inspection}, options);
        if (options->output && !save(offscreen, options, &inspection, frame, results, error))
            return false;
    }
    progress_clear();
    return gl_check(r->gpu.gl, error) && picture_queue_flush(&results->pictures, error);
}

static void print_report(const LoadedScene *loaded, const Options *options, uint32_t frames,
                         const FrameReport *last, const Answers *answers)
{
    const bool is_numbered = options->output && name_is_numbered(options->output);
    if (options->json) {
        json_t *json = json_of_report(last);
        if (is_numbered)
            json_object_set_new(json, "pictures", json_integer(frames));
        if (options->commands)
            json_object_set_new(json, "draws",
                                dump_as_json(command_log_read(loaded->command_log, true)));
        answers_add_to_json(answers, options, json);
        json_print(json);
        return;
    }
    if (is_numbered)
        printf("Pictures 0 to %u; the last of ", frames - 1);
    printf("%s: %u of %u objects, %" PRIu64 " triangles, %u draw call%s\n",
           options->output ? options->output : options->scene.name, last->drawn_objects,
           layout_shown_objects(&loaded->layout), last->drawn_triangles, last->draw_calls,
           last->draw_calls == 1 ? "" : "s");
    if (options->commands)
        dump_as_text(command_log_read(loaded->command_log, true));
    answers_print(answers, options);
}

static uint32_t frames_to_draw(Offscreen *offscreen, const Options *options)
{
    if (offscreen->sequence.path && options->output && name_is_numbered(options->output))
        return offscreen_cover_path(offscreen, options, UINT32_MAX);
    if (options->scene.path && options->output && !options->has_time)
        report("one picture is saved; for each of the path's, number the name, as in -o %%04d.png");
    return MAX(options->frames, 1);
}

Status command_render(const Options *options, Error *error)
{
    if (options->output && !check_outputs(options->output, error))
        return STATUS_FAILED;
    Offscreen offscreen;
    if (!offscreen_open(&offscreen, options, shapes_for(&options->settings), error))
        return STATUS_FAILED;
    const uint32_t frames = frames_to_draw(&offscreen, options);
    Results results = {0};
    const bool ok = draw_frames(&offscreen, options, frames, &results, error);
    if (ok)
        print_report(offscreen.loaded, options, frames, &results.last, &results.answers);
    picture_queue_flush(&results.pictures, &(Error){""}); // those before a frame that failed
    answers_free(&results.answers);
    offscreen_close(&offscreen);
    return ok ? STATUS_OK : STATUS_FAILED;
}
