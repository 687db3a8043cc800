#include <inttypes.h>

#include "app/cli/commands.h"
#include "app/cli/json.h"
#include "app/cli/offscreen.h"
#include "app/methods/methods.h"
#include "app/verify/verify.h"
#include "lib/scene/summary.h"
#include "lib/world/textures/textures.h"

static double percent(uint64_t part, uint64_t whole)
{
    return whole ? 100.0 * (double)part / (double)whole : 0;
}

static void print_text(const Tally *tally, const Renderer *r, uint32_t cameras,
                       const Settings *settings)
{
    const Method *method = settings->method;
    const ListTally *lists = &tally->lists;
    const PictureTally *pictures = &tally->pictures;
    printf("Passed: %s, %u cameras, %u objects, %s textures, on %s\n", method->name, cameras,
           layout_shown_objects(r->layout), TEXTURE_NAMES[r->textures.mode],
           r->gpu.gl->can.renderer);
    printf("  lists     as the CPU's: %" PRIu64 " kept, %" PRIu64 " outside the frustum, %" PRIu64
           " too far, %" PRIu64 " commands\n",
           lists->kept, lists->outside_frustum, lists->too_far, lists->commands);
    printf("  pictures  as unculled: %" PRIu64 " pixels covered, %" PRIu64 " depth ties",
           pictures->covered, pictures->ties);
    if (method->rasteriser == RASTERISER_COMPUTE)
        printf(", %.4f%% drawn otherwise", percent(pictures->strays, pictures->pixels));
    printf("\n  culled    %.1f%% of objects by frustum, %.1f%% by occlusion; %.1f%% of triangles\n",
           percent(pictures->outside_frustum, pictures->objects),
           percent(pictures->occluded, pictures->objects),
           percent(pictures->triangles - MIN(pictures->drawn_triangles, pictures->triangles),
                   pictures->triangles));
    const BlockTally *blocks = &tally->blocks;
    if (blocks->blocks > 0)
        printf(
            "  levels    as full detail: the worst block is off by %.1f of 255, at pixel %u,%u of "
            "camera %u; %.3f%% by over %g\n",
            (double)blocks->worst, blocks->worst_x, blocks->worst_y, blocks->worst_camera,
            percent(blocks->changed, blocks->blocks), (double)usual_block_limit(settings));
}

static void print_json(const Tally *tally, const Options *options, const char *fault)
{
    const PictureTally *pictures = &tally->pictures;
    const BlockTally *blocks = &tally->blocks;
    json_t *lod = json_pack("{sI sI s{sf si si si}}",                       //
                            "blocks", (json_int_t)blocks->blocks,           //
                            "changed_blocks", (json_int_t)blocks->changed,  //
                            "worst_block", "change", (double)blocks->worst, //
                            "camera", (int)blocks->worst_camera,            //
                            "x", (int)blocks->worst_x, "y", (int)blocks->worst_y);
    json_print(json_pack("{sb so* ss sI sI sI sI sI so s{sI sI}}",                     //
                         "passed", !fault,                                             //
                         "error", fault ? json_text(fault) : NULL,                     //
                         "method", options->settings.method->name,                     //
                         "cameras", (json_int_t)options->cameras,                      //
                         "kept_objects", (json_int_t)tally->lists.kept,                //
                         "covered_pixels", (json_int_t)pictures->covered,              //
                         "depth_ties", (json_int_t)pictures->ties,                     //
                         "differing_pixels", (json_int_t)pictures->strays,             //
                         "lod", lod,                                                   //
                         "rejected", "frustum", (json_int_t)pictures->outside_frustum, //
                         "occlusion", (json_int_t)pictures->occluded));
}

// A scene's first camera is followed only if it is asked for, since random ones test more.
static Trial *choose_trials(Offscreen *offscreen, const Options *options)
{
    Sequence *sequence = &offscreen->sequence;
    if (!sequence->path || !(options->scene.path || options->camera.number))
        return make_trials(&offscreen->loaded->layout, &sequence->first, options->cameras);
    const uint32_t frames = offscreen_cover_path(offscreen, options, UINT32_MAX);
    return make_path_trials(sequence, frames, options->cameras);
}

static Status verify(Offscreen *offscreen, const Options *options, Error *error)
{
    Renderer *r = offscreen->loaded->renderer;
    if (!method_can_run(options->settings.method, r, error))
        return STATUS_SKIPPED;
    if (!renderer_use_textures(r, options->settings.textures, error))
        return STATUS_FAILED;

    Tally tally;
    Trial *trials = choose_trials(offscreen, options);
    const bool ok = verify_trials(offscreen->loaded, &options->settings, trials, options->cameras,
                                  &tally, error);
    free(trials);
    if (options->json)
        print_json(&tally, options, ok ? NULL : error->text);
    else if (ok)
        print_text(&tally, r, options->cameras, &options->settings);
    const uint32_t *raised = offscreen->loaded->raised_budgets;
    if (ok && !options->json && MAX(raised[0], raised[1]) > 0)
        printf("  budget    raised where a view did not fit: to %u MB, and at full detail to %u\n",
               MAX(raised[0], options->settings.geometry_budget),
               MAX(raised[1], options->settings.geometry_budget));
    return ok ? STATUS_OK : STATUS_FAILED;
}

Status command_verify(const Options *given, Error *error)
{
    Offscreen offscreen;
    if (!offscreen_open(&offscreen, given, shapes_for(&given->settings), error))
        return STATUS_FAILED;
    Options options = *given;
    if (options.cameras == 0)
        options.cameras = usual_camera_count(scene_triangle_count(&offscreen.loaded->scene));
    const Status status = verify(&offscreen, &options, error);
    offscreen_close(&offscreen);
    return status;
}
