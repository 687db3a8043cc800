#include "app/bench/chart.h"
#include "app/bench/csv.h"
#include "app/bench/table.h"
#include "app/bench/verdict.h"
#include "app/cli/bench_json.h"
#include "app/cli/commands.h"
#include "app/cli/offscreen.h"
#include "app/methods/methods.h"
#include "app/scene/builtin/builtin.h"
#include "app/scene/output.h"
#include "base/os.h"
#include "base/progress.h"
#include "lib/layout/capacity.h"

static const double ROW_SECONDS = 0.2;
// Windows resets a GPU that is held for 2 s. A software driver holds up nothing but this program.
static const double FRAME_LIMIT = 1, FRAME_LIMIT_IN_SOFTWARE = 10;
enum { MOVING_FRAMES = 30, MOVING_FRAMES_IN_SOFTWARE = 10 };
enum { PATH_FRAMES = 1800, PATH_FRAMES_IN_SOFTWARE = 24 };
static const double PATH_LIMIT = 60; // seconds for a row that was not asked for
enum { MESH_FRAMES = 24, MESH_FRAMES_IN_SOFTWARE = 6 };

typedef struct {
    const Options *options;
    Offscreen offscreen;
    Machine machine;
    Sweep sweep; // of one point, unless a sweep was asked for
    double start;
} Session;

// All rows share one layout, which must hold what any of them needs.
static ShapeOptions shapes_for_all(Settings settings, const Method *const *methods)
{
    ShapeOptions shapes = shapes_for(&settings);
    for (; *methods; methods++) {
        settings.method = *methods;
        shapes.clusters |= shapes_for(&settings).clusters;
    }
    return shapes;
}

// With --turn a scene's animated camera plays too, but that is no route of the user's.
static bool is_along_path(const Offscreen *offscreen)
{
    return offscreen->sequence.path && offscreen->sequence.turn == 0;
}

// Frames that differ must be the same ones in every row, so their number cannot follow a row's
// pace.
static uint32_t frames_to_time(Offscreen *offscreen, const Options *options, bool software)
{
    if (is_along_path(offscreen))
        return offscreen_cover_path(offscreen, options,
                                    software ? PATH_FRAMES_IN_SOFTWARE : PATH_FRAMES);
    if (options->frames || !sequence_moves(&offscreen->sequence))
        return options->frames;
    return software ? MOVING_FRAMES_IN_SOFTWARE : MOVING_FRAMES;
}

// The meshes are counted only if some row was timed, since a frame could otherwise take too long.
static bool add_route(Bench *bench, const Session *session, uint32_t frames, Error *error)
{
    const Options *options = session->options;
    const Offscreen *offscreen = &session->offscreen;
    bench->route =
        (Route){offscreen->sequence, frames, options->scene.path, options->camera.number, NULL};
    return bench->gpu_bytes == 0 || (options->csv && !options->chart) ||
           mesh_costs_measure(offscreen->loaded, options->settings, &offscreen->sequence, frames,
                              bench->software ? MESH_FRAMES_IN_SOFTWARE : MESH_FRAMES,
                              &bench->route.meshes, error);
}

static bool add_point(Session *session, const SceneRequest *scene, Meter meter, Error *error)
{
    Options options = *session->options;
    options.scene = *scene;
    Offscreen *offscreen = &session->offscreen;
    const Method *const *methods = options.methods[0] ? options.methods : METHODS;
    if (!offscreen_load(offscreen, &options, shapes_for_all(options.settings, methods), error))
        return false;
    if (!is_along_path(offscreen) && (options.stills || (options.chart && !options.has_sweep)))
        return failure(error, "%s needs a path, and the camera is not animated",
                       options.stills ? "--stills" : "--svg");
    const bool software = offscreen->headless.gl.can.software;
    const double usual_limit = software ? FRAME_LIMIT_IN_SOFTWARE : FRAME_LIMIT;
    const uint32_t frames = frames_to_time(offscreen, &options, software);
    const bool was_asked = options.methods[0] || options.frames || options.frame_limit > 0;
    const BenchRequest request = {
        .scene = scene->name,
        .methods = methods,
        .settings = options.settings,
        .plan = {offscreen->sequence, frames, ROW_SECONDS, options.passes, meter, options.stills},
        .variants = !options.methods[0] && !options.has_sweep,
        .frame_limit = options.frame_limit > 0 ? options.frame_limit : usual_limit,
        .machine = &session->machine,
        .path_limit = is_along_path(offscreen) && !was_asked ? PATH_LIMIT : 0};
    Bench *bench = arraddnptr(session->sweep.points, 1);
    return bench_run(bench, offscreen->loaded, &request, error) &&
           (!is_along_path(offscreen) || options.has_sweep ||
            add_route(bench, session, frames, error));
}

// The objects of one copy, if the scene is to be scattered.
static bool count_one_copy(const SceneRequest *asked, uint32_t *objects, Error *error)
{
    if (builtin_find(asked->name) && !asked->scatter)
        return true;
    SceneRequest request = *asked;
    request.scatter = 0;
    Scene scene;
    if (!scene_open(&request, scene_capacity(UINT32_MAX), &scene, error))
        return false;
    *objects = count_of(scene.objects);
    scene_free(&scene);
    return true;
}

static bool measure(Session *session, Error *error)
{
    const Options *options = session->options;
    uint32_t objects = 0;
    SceneRequest *scenes = NULL;
    if (!options->has_sweep)
        arrput(scenes, options->scene);
    else if (count_one_copy(&options->scene, &objects, error))
        scenes = sweep_scenes(options->sweep, &options->scene, objects,
                              &session->offscreen.headless.gl.can);
    Progress progress = progress_start("timing");
    const Meter whole = {&progress, 0, 1};
    bool ok = scenes != NULL;
    for (uint32_t i = 0; ok && i < count_of(scenes); i++)
        ok = add_point(session, &scenes[i], meter_part(whole, i, count_of(scenes)), error);
    arrfree(scenes);
    ok = ok && (options->methods[0] ||
                machine_measure(&session->machine, &session->offscreen.programs, error));
    progress_clear();
    return ok;
}

static void print_results(const Session *session)
{
    const Options *options = session->options;
    const Sweep *sweep = &session->sweep;
    const double load_ms = MAX(sweep->points->first_frame_done - session->start, 0) * 1e3;
    char **verdict = options->has_sweep ? verdict_of_sweep(sweep, &session->machine)
                                        : verdict_of_bench(sweep->points, &session->machine);
    if (options->json) {
        json_t *json = options->has_sweep ? json_of_sweep(sweep) : json_of_bench(sweep->points);
        json_add_summary(json, load_ms, &session->machine, verdict);
        json_print(json);
    } else if (options->csv && sweep->points->route.frames) {
        print_route_csv(sweep->points, stdout);
    } else if (options->csv) {
        print_csv(sweep->points, count_of(sweep->points), stdout);
    } else {
        if (options->has_sweep)
            print_sweep(sweep, stdout);
        else
            print_table(sweep->points, load_ms, stdout);
        if (sweep->points->route.frames)
            print_route(sweep->points, stdout);
        if (options->passes)
            print_passes(&arrlast(sweep->points), stdout);
        print_paragraphs(verdict, stdout);
    }
    verdict_free(verdict);
}

static bool save_chart(const Sweep *sweep, const char *path, Error *error)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = memory_stream_open(&text, &size);
    if (sweep->points->route.frames)
        print_route_chart(sweep->points, stream);
    else
        print_chart(sweep, stream);
    memory_stream_close(stream);
    const bool ok = os_write_file(path, text, size, error);
    free(text);
    return ok;
}

// False, with the first one's reason, if the driver can run none of those that were named.
static bool can_run_any(const Session *session, Error *error)
{
    const Method *const *methods = session->options->methods;
    const Renderer *r = session->offscreen.loaded->renderer;
    for (const Method *const *method = methods; *method; method++)
        if (method_can_run(*method, r, &(Error){""}))
            return true;
    return !methods[0] || method_can_run(methods[0], r, error);
}

Status command_bench(const Options *options, Error *error)
{
    if (options->chart && !output_check_kind(options->chart, OUTPUT_CHART, error))
        return STATUS_FAILED;
    Session session = {.options = options, .sweep.axis = options->sweep, .start = os_seconds()};
    if (!offscreen_start(&session.offscreen, options, error))
        return STATUS_FAILED;
    Status status = measure(&session, error) ? STATUS_OK : STATUS_FAILED;
    if (status == STATUS_OK) {
        print_results(&session);
        if (options->chart && !save_chart(&session.sweep, options->chart, error))
            status = STATUS_FAILED;
        else if (!can_run_any(&session, error))
            status = STATUS_SKIPPED;
    }
    sweep_free(&session.sweep);
    offscreen_close(&session.offscreen);
    return status;
}
