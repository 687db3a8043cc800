#include "app/bench/csv.h"

#include <inttypes.h>

#include "app/bench/labels.h"
#include "app/bench/route.h"
#include "app/methods/methods.h"
#include "base/csv.h"

static void print_text(const char *text, FILE *file)
{
    char *line = printable(text);
    csv_print_text(line, file);
    free(line);
}

static void print_pass_times(const double *pass_ms, FILE *file)
{
    for (int pass = 0; pass < PASS_COUNT; pass++)
        fprintf(file, "%.6f,", pass_ms[pass]);
}

static void print_figures(const Row *row, FILE *file)
{
    fprintf(file, "%u,%.6f,%.6f,%.6f,%.6f,%.6f,%u,%u,%" PRIu64 ",", row->frames, row->cpu.median,
            row->cpu.p95, row->gpu.median, row->gpu.p95, row->cull_ms, row->last.draw_calls,
            row->last.drawn_objects, row->last.drawn_triangles);
    print_pass_times(row->pass_ms, file);
    fprintf(file, "%u,", row->last.pages.missing);
}

// The columns between `compaction` and `skipped`, of which `times` names the first five.
enum { FIGURES = 10 + PASS_COUNT };

static void print_header(const char *times, FILE *file)
{
    fprintf(file,
            "scene,renderer,software,objects,batches,method,variant,cull,lod_error,compaction,%s,"
            "cull_ms,draw_calls,drawn_objects,drawn_triangles,",
            times);
    for (int pass = 0; pass < PASS_COUNT; pass++)
        fprintf(file, "pass_%s_ms,", PASS_NAMES[pass]);
    fputs("missing_pages,skipped\r\n", file);
}

static void print_setting(const Bench *bench, const Row *row, FILE *file)
{
    print_text(bench->scene, file);
    fputc(',', file);
    print_text(bench->renderer, file);
    fprintf(file, ",%s,%u,%u,%s,%s,%s,%g,%s,", bench->software ? "true" : "false", bench->objects,
            bench->batches, row->settings.method->name, row->variant ? row->variant : "",
            cull_label(row->cull).text, (double)row->lod_error,
            COMPACTION_NAMES[row->settings.compaction]);
}

static void print_skipped(const Bench *bench, const Row *row, FILE *file)
{
    print_setting(bench, row, file);
    for (int i = 0; i < FIGURES; i++)
        fputc(',', file);
    print_text(row->skipped.text, file);
    fputs("\r\n", file);
}

void print_csv(const Bench *benches, uint32_t count, FILE *file)
{
    print_header("frames,cpu_ms,cpu_p95_ms,gpu_ms,gpu_p95_ms", file);
    for (const Bench *bench = benches; bench < benches + count; bench++)
        for (const Row *row = bench->rows; row < bench->rows + count_of(bench->rows); row++) {
            if (!row_is_timed(row)) {
                print_skipped(bench, row, file);
                continue;
            }
            print_setting(bench, row, file);
            print_figures(row, file);
            fputs("\r\n", file);
        }
}

void print_route_csv(const Bench *bench, FILE *file)
{
    print_header("frame,time,still_ms,cpu_ms,gpu_ms", file);
    for (const Row *row = bench->rows; row < bench->rows + count_of(bench->rows); row++) {
        if (!row_is_timed(row))
            print_skipped(bench, row, file);
        for (uint32_t frame = 0; frame < row->frames; frame++) {
            const FrameTimes *times = &row->times[frame];
            print_setting(bench, row, file);
            fprintf(file, "%u,%.10g,", frame, route_seconds(bench, frame));
            if (times->still_ms > 0)
                fprintf(file, "%.6f", times->still_ms);
            fprintf(file, ",%.6f,%.6f,%.6f,%u,%u,%" PRIu64 ",", times->cpu_ms, times->gpu_ms,
                    times->cull_ms, times->draw_calls, times->objects, times->triangles);
            print_pass_times(times->pass_ms, file);
            fprintf(file, "%u,\r\n", times->missing_pages);
        }
    }
}
