#include "bench/bench.h"

#include "render/methods/methods.h"

static bool time_row(Bench *bench, Renderer *r, const BenchRequest *request, Row *row, Error *error)
{
    if (!method_can_run(row->settings.method, r, &row->skipped))
        return true;
    if (!measure_row(r, &request->plan, row, error))
        return false;
    if (bench->gpu_bytes == 0) {
        bench->gpu_bytes = row->gpu_bytes;
        bench->first_frame_done = row->first_frame_done;
    }
    return true;
}

bool bench_run(Bench *bench, Renderer *r, const BenchRequest *request, Error *error)
{
    *bench = (Bench){.renderer = r->gl->can.renderer,
                     .software = r->gl->can.software,
                     .width = request->plan.shot.width,
                     .height = request->plan.shot.height,
                     .objects = count_of(r->layout->objects),
                     .batches = count_of(r->layout->batches)};
    for (const Method *const *method = request->methods; *method; method++) {
        Row row = {.settings = request->settings};
        row.settings.method = *method;
        row.settings.cull &= (*method)->cull;
        if (!time_row(bench, r, request, &row, error))
            return false;
        arrput(bench->rows, row);
    }
    return true;
}

void bench_free(Bench *bench)
{
    arrfree(bench->rows);
}
