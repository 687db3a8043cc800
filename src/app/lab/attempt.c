#include "app/lab/attempt.h"

#include "app/lab/difference.h"
#include "app/lab/folder.h"
#include "app/lab/guards.h"
#include "app/lab/loop_limit.h"
#include "app/lab/sheet.h"
#include "app/verify/lists.h"

bool lab_setup_open(LabSetup *setup, const Lab *lab, const char *student_folder, Gl *gl,
                    Error *error)
{
    *setup = (LabSetup){.lab = lab, .folder = folder_of_lab(student_folder, lab), .ours.gl = gl};
    for (uint32_t i = 0; lab->files[i].path; i++)
        setup->paths[i] = lab->files[i].path;
    setup->theirs = (Programs){gl, .places = {.folder = setup->folder, .only_paths = setup->paths}};
    if (!lab->scene)
        return true;
    if (gl->can.software)
        loop_limit_apply(&setup->theirs.places);
    const Settings settings = lab_settings(lab->scene);
    setup->loaded = loaded_scene_create(lab->scene->build(), shapes_for(&settings), false, error);
    if (setup->loaded)
        return true;
    lab_setup_close(setup);
    return false;
}

void lab_setup_close(LabSetup *setup)
{
    if (setup->lab->scene) {
        loaded_scene_free(setup->loaded);
        programs_free(&setup->theirs);
        programs_free(&setup->ours);
    }
    free(setup->folder);
}

Viewpoint attempt_viewpoint(const Attempt *attempt, uint32_t camera)
{
    const LabScene *scene = attempt->setup->lab->scene;
    return (Viewpoint){attempt->setup->loaded->scene.cameras[camera], .width = scene->width,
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
    return check_lists(attempt->setup->loaded, &attempt->settings, &attempt->viewpoint,
                       &(ListTally){0}, error);
}

// A missing shader would silently be replaced by the binary's own, which is the solution.
static bool check_files(const LabSetup *setup, Error *error)
{
    for (const char *const *path = setup->paths; *path; path++) {
        char *text = text_read(setup->folder, *path, error);
        if (!text)
            return false;
        free(text);
    }
    return true;
}

// Each step gets a renderer of its own, since wrong shaders leave wrong counts behind.
static bool renew_renderer(Attempt *attempt, Programs *programs, Error *error)
{
    if (!loaded_scene_upload(attempt->setup->loaded, programs, error))
        return false;
    attempt->r = attempt->setup->loaded->renderer;
    attempt->cases = buffer_create(&attempt->r->gpu, "ProbeCases", "lab cases", 0);
    attempt->depths = texture_create(&attempt->r->gpu, "lab depths");
    guards_place(attempt->r);
    if (attempt->settings.cull & CULL_CLUSTER) // so small a scene would not repay the stage
        force_clusters(attempt->r, NULL);
    return true;
}

static bool check_cameras(Attempt *attempt, Error *error)
{
    if (!renew_renderer(attempt, &attempt->setup->theirs, error))
        return false;
    for (uint32_t camera = 0; camera < count_of(attempt->setup->loaded->scene.cameras); camera++) {
        attempt->viewpoint = attempt_viewpoint(attempt, camera);
        const bool ok = attempt->setup->lab->check_camera(attempt, error);
        if (!guards_check(attempt->r, error) || !ok) {
            attempt->result.camera = camera + 1;
            return failure_in(error, "camera %u", camera + 1);
        }
    }
    return true;
}

static bool save_difference(Attempt *attempt, const char *path, Error *error)
{
    LabSetup *setup = attempt->setup;
    Views theirs = {0}, ours = {0};
    const bool ok =
        renew_renderer(attempt, &setup->theirs, error) &&
        views_draw(&theirs, setup->loaded, &attempt->settings, &attempt->viewpoint, error) &&
        renew_renderer(attempt, &setup->ours, error) &&
        views_draw(&ours, setup->loaded, &attempt->settings, &attempt->viewpoint, error) &&
        difference_save(&theirs, &ours, path, error);
    views_free(&theirs);
    views_free(&ours);
    return ok;
}

static bool check_on_gpu(Attempt *attempt, const char *picture_path)
{
    Result *result = &attempt->result;
    attempt->settings = lab_settings(attempt->setup->lab->scene);
    if (!renew_renderer(attempt, &attempt->setup->theirs, &result->message))
        return false;
    const bool right_alone = attempt->setup->lab->check_alone(attempt, &result->message);
    LabCheck *check_last = attempt->setup->lab->check_last;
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

Result attempt_lab(LabSetup *setup, const char *picture_path)
{
    Attempt attempt = {.setup = setup, .result.outcome = LAB_FAILED};
    Error *message = &attempt.result.message;
    if (check_files(setup, message) &&
        (setup->lab->scene ? check_with_loop_limit(&attempt, picture_path)
                           : setup->lab->check_alone(&attempt, message)))
        attempt.result.outcome = LAB_PASSED;
    return attempt.result;
}
