#include "base/os.h"
#include "bench/table.h"
#include "cli/bench_json.h"
#include "cli/commands.h"
#include "cli/offscreen.h"
#include "render/methods/methods.h"

Status command_bench(const Options *options, Error *error)
{
    const double start = os_seconds();
    Offscreen offscreen;
    if (!offscreen_open(&offscreen, options, shapes_for(&options->settings), error))
        return STATUS_FAILED;
    const BenchRequest request = {
        .methods = options->methods[0] ? options->methods : (const Method *[]){&MULTIDRAW, NULL},
        .settings = options->settings,
        .plan = {.shot = offscreen.shot,
                 .turn = options->turn,
                 .frames = options->frames,
                 .seconds = 0.25,
                 .each_shader = options->passes}};
    Bench bench;
    const bool ok = bench_run(&bench, offscreen.stage.renderer, &request, error);
    bench.scene = options->scene.name;
    const double load_ms = MAX(bench.first_frame_done - start, 0) * 1e3;
    if (ok && options->json) {
        json_print(json_of_bench(&bench, load_ms));
    } else if (ok) {
        printf("%s: first frame after %.0f ms, %.1f MB\n", bench.renderer, load_ms,
               (double)bench.gpu_bytes / 1e6);
        print_table(&bench, stdout);
        if (options->passes)
            print_passes(&bench, stdout);
    }
    bench_free(&bench);
    offscreen_close(&offscreen);
    return ok ? STATUS_OK : STATUS_FAILED;
}
