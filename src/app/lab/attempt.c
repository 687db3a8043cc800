#include "app/lab/attempt.h"

#include "app/lab/difference.h"
#include "app/lab/folder.h"
#include "app/lab/guards.h"
#include "app/lab/loop_limit.h"
#include "app/lab/sheet.h"
#include "app/verify/lists.h"

bool workshop_open(Workshop *shop, const Lab *lab, const char *student_folder, Gl *gl, Error *error)
{
    *shop = (Workshop){.lab = lab, .folder = folder_of_lab(student_folder, lab), .ours.gl = gl};
    for (uint32_t i = 0; lab->files[i].path; i++)
        shop->paths[i] = lab->files[i].path;
    shop->theirs = (Programs){gl, .places = {.folder = shop->folder, .only_paths = shop->paths}};
    if (!lab->scene)
        return true;
    if (gl->can.software)
        loop_limit_apply(&shop->theirs.places);
    const Settings settings = lab_settings(lab->scene);
    shop->stage = stage_create(lab->scene->build(), shapes_for(&settings), false, error);
    if (shop->stage)
        return true;
    workshop_close(shop);
    return false;
}

void workshop_close(Workshop *shop)
{
    if (shop->lab->scene) {
        stage_free(shop->stage);
        programs_free(&shop->theirs);
        programs_free(&shop->ours);
    }
    free(shop->folder);
}

Shot attempt_shot(const Attempt *attempt, uint32_t camera)
{
    const LabScene *scene = attempt->shop->lab->scene;
    return (Shot){attempt->shop->stage->scene.cameras[camera], .width = scene->width,
                  .height = scene->height};
}

void looks_like(Attempt *attempt, const char *mistake)
{
    if (mistake)
        error_set(&attempt->result.mistake, "%s", mistake);
}

bool probe(Attempt *attempt, const char *shader, void *cases, uint32_t count, size_t size,
           Error *error)
{
    Renderer *r = attempt->r;
    const Lists *lists = &r->lists;
    buffer_fill(&r->gpu, attempt->cases, cases, count * size);
    run_pass(&r->gpu,
             &(Pass){.shaders = {shader},
                     .reads = {r->scene.objects, r->scene.models, r->scene.batches,
                               r->scene.materials, r->camera_view, r->state->pyramid.view},
                     .samples = {{TEXTURE_PYRAMID, .texture = r->state->pyramid.texture},
                                 {TEXTURE_DEPTH, .texture = attempt->depths}},
                     .writes = {attempt->cases, LIST_BLOCKS(lists), lists->held, lists->commands},
                     .counter = lists->counters,
                     .parameters = {count},
                     .groups = per_item(count)});
    buffer_read(&r->gpu, attempt->cases, 0, count * size, cases);
    attempt->stop = !gl_check(r->gpu.gl, error);
    return !attempt->stop;
}

bool check_lists_of_camera(Attempt *attempt, Error *error)
{
    return check_lists(attempt->shop->stage, &attempt->settings, &attempt->shot, &(ListTally){0},
                       error);
}

// A missing shader would silently be replaced by the binary's own, which is the solution.
static bool check_files(const Workshop *shop, Error *error)
{
    for (const char *const *path = shop->paths; *path; path++) {
        char *text = text_read(shop->folder, *path, error);
        if (!text)
            return false;
        free(text);
    }
    return true;
}

// Each stage gets a renderer of its own, since wrong shaders leave wrong counts behind.
static bool renew_renderer(Attempt *attempt, Programs *programs, Error *error)
{
    if (!stage_upload(attempt->shop->stage, programs, error))
        return false;
    attempt->r = attempt->shop->stage->renderer;
    attempt->cases = buffer_create(&attempt->r->gpu, "ProbeCases", "lab cases", 0);
    attempt->depths = texture_create(&attempt->r->gpu, "lab depths");
    guards_place(attempt->r);
    if (attempt->settings.cull & CULL_CLUSTER) // so small a scene would not repay the stage
        force_clusters(attempt->r, NULL);
    return true;
}

static bool check_cameras(Attempt *attempt, Error *error)
{
    if (!renew_renderer(attempt, &attempt->shop->theirs, error))
        return false;
    for (uint32_t camera = 0; camera < count_of(attempt->shop->stage->scene.cameras); camera++) {
        attempt->shot = attempt_shot(attempt, camera);
        const bool ok = attempt->shop->lab->check_camera(attempt, error);
        if (!guards_check(attempt->r, error) || !ok) {
            attempt->result.camera = camera + 1;
            return failure_in(error, "camera %u", camera + 1);
        }
    }
    return true;
}

static bool save_difference(Attempt *attempt, const char *path, Error *error)
{
    Workshop *shop = attempt->shop;
    Views theirs = {0}, ours = {0};
    const bool ok = renew_renderer(attempt, &shop->theirs, error) &&
                    views_draw(&theirs, shop->stage, &attempt->settings, &attempt->shot, error) &&
                    renew_renderer(attempt, &shop->ours, error) &&
                    views_draw(&ours, shop->stage, &attempt->settings, &attempt->shot, error) &&
                    difference_save(&theirs, &ours, path, error);
    views_free(&theirs);
    views_free(&ours);
    return ok;
}

static bool check_on_gpu(Attempt *attempt, const char *picture_path)
{
    Result *result = &attempt->result;
    attempt->settings = lab_settings(attempt->shop->lab->scene);
    if (!renew_renderer(attempt, &attempt->shop->theirs, &result->message))
        return false;
    const bool right_alone = attempt->shop->lab->check_alone(attempt, &result->message);
    LabCheck *check_last = attempt->shop->lab->check_last;
    Error in_scene;
    if (attempt->stop || check_cameras(attempt, &in_scene))
        return right_alone && (!check_last || check_last(attempt, &result->message));

    result->alone = result->message;
    result->message = in_scene;
    if (picture_path && result->camera)
        result->has_picture = save_difference(attempt, picture_path, &result->note);
    return false;
}

static bool check_with_loop_limit(Attempt *attempt, const char *picture_path)
{
    const GLuint counter = loop_limit_begin();
    const bool ok = check_on_gpu(attempt, picture_path);
    if (loop_limit_end(counter))
        return ok;
    attempt->result.alone = (Error){""};
    looks_like(attempt, "a condition that is always true, such as `i >= 0` for a uint");
    return failure(&attempt->result.message, "a loop never ends, or runs far too long");
}

Result attempt_lab(Workshop *shop, const char *picture_path)
{
    Attempt attempt = {.shop = shop, .result.outcome = LAB_FAILED};
    Error *message = &attempt.result.message;
    if (check_files(shop, message) &&
        (shop->lab->scene ? check_with_loop_limit(&attempt, picture_path)
                          : shop->lab->check_alone(&attempt, message)))
        attempt.result.outcome = LAB_PASSED;
    return attempt.result;
}
