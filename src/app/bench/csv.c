#include "app/bench/csv.h"

#include <inttypes.h>

#include "app/bench/labels.h"
#include "app/methods/methods.h"
#include "base/csv.h"

static void print_text(const char *text, FILE *file)
{
    char *line = printable(text);
    csv_print_text(line, file);
    free(line);
}

static void print_figures(const Row *row, FILE *file)
{
    fprintf(file, "%u,%.6f,%.6f,%.6f,%.6f,%.6f,%u,%u,%" PRIu64 ",", row->frames, row->cpu.median,
            row->cpu.p95, row->gpu.median, row->gpu.p95, row->cull_ms, row->last.draw_calls,
            row->last.drawn_objects, row->last.drawn_triangles);
    for (int pass = 0; pass < PASS_COUNT; pass++)
        fprintf(file, "%.6f,", row->pass_ms[pass]);
}

static void print_row(const Bench *bench, const Row *row, FILE *file)
{
    enum { FIGURES = 9 + PASS_COUNT };
    print_text(bench->scene, file);
    fputc(',', file);
    print_text(bench->renderer, file);
    fprintf(file, ",%s,%u,%u,%s,%s,%s,%g,%s,", bench->software ? "true" : "false", bench->objects,
            bench->batches, row->settings.method->name, row->variant ? row->variant : "",
            cull_label(row->cull).text, (double)row->lod_error,
            COMPACTION_NAMES[row->settings.compaction]);
    if (row_is_timed(row)) {
        print_figures(row, file);
    } else {
        for (int i = 0; i < FIGURES; i++)
            fputc(',', file);
        print_text(row->skipped.text, file);
    }
    fputs("\r\n", file);
}

void print_csv(const Bench *benches, uint32_t count, FILE *file)
{
    fputs("scene,renderer,software,objects,batches,method,variant,cull,lod_error,compaction,frames,"
          "cpu_ms,cpu_p95_ms,gpu_ms,gpu_p95_ms,cull_ms,draw_calls,drawn_objects,drawn_triangles,",
          file);
    for (int pass = 0; pass < PASS_COUNT; pass++)
        fprintf(file, "pass_%s_ms,", PASS_NAMES[pass]);
    fputs("skipped\r\n", file);
    for (const Bench *bench = benches; bench < benches + count; bench++)
        for (uint32_t i = 0; i < count_of(bench->rows); i++)
            print_row(bench, &bench->rows[i], file);
}
