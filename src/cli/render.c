#include <inttypes.h>

#include "base/progress.h"
#include "cli/commands.h"
#include "cli/json.h"
#include "cli/offscreen.h"
#include "render/frame.h"
#include "scene/picture.h"

static bool draw_frames(const Offscreen *offscreen, const Options *options, Error *error)
{
    Renderer *r = offscreen->stage.renderer;
    const uint32_t frames = MAX(options->frames, 1);
    Progress progress = progress_start("drawing");
    for (uint32_t frame = 0; frame < frames; frame++) {
        const Shot shot = shot_after(offscreen->shot, frame, options->turn);
        if (!frame_draw(r, &options->settings, &shot, error))
            return false;
        progress_show(&progress, (double)frame / frames);
    }
    progress_clear();
    return true;
}

static bool save(Renderer *r, const Options *options, Error *error)
{
    const FrameReport last = reports_take_last(&r->reports);
    const Image picture = target_read_color(&r->target);
    const bool ok = gl_check(r->gl, error) && picture_save(&picture, options->output, error);
    free(picture.pixels);
    if (ok && options->json)
        json_print(json_of_report(&last));
    else if (ok)
        printf("%s: %u of %u objects, %" PRIu64 " triangles, %u draw call%s\n", options->output,
               last.drawn_objects, count_of(r->layout->objects), last.drawn_triangles,
               last.draw_calls, last.draw_calls == 1 ? "" : "s");
    return ok;
}

Status command_render(const Options *options, Error *error)
{
    Offscreen offscreen;
    if (!offscreen_open(&offscreen, options, shapes_for(&options->settings), error))
        return STATUS_FAILED;
    const bool ok =
        draw_frames(&offscreen, options, error) && save(offscreen.stage.renderer, options, error);
    offscreen_close(&offscreen);
    return ok ? STATUS_OK : STATUS_FAILED;
}
