#include "bench/table.h"

#include <inttypes.h>

#include "render/methods/methods.h"

void print_table(const Bench *bench, FILE *file)
{
    fprintf(file, "%-15s %8s %8s %8s %8s %8s %8s %10s %12s\n", "method", "CPU ms", "p95", "GPU ms",
            "p95", "cull ms", "calls", "objects", "triangles");
    for (const Row *row = bench->rows; row < bench->rows + count_of(bench->rows); row++)
        if (row_is_timed(row))
            fprintf(file, "%-15s %8.3f %8.3f %8.3f %8.3f %8.3f %8u %10u %12" PRIu64 "\n",
                    row->settings.method->name, row->cpu.median, row->cpu.p95, row->gpu.median,
                    row->gpu.p95, row->cull_ms, row->last.draw_calls, row->last.drawn_objects,
                    row->last.drawn_triangles);
        else
            fprintf(file, "%-15s skipped: %s\n", row->settings.method->name, row->skipped.text);
}

void print_passes(const Bench *bench, FILE *file)
{
    for (const Row *row = bench->rows; row < bench->rows + count_of(bench->rows); row++) {
        if (!row_is_timed(row))
            continue;
        fprintf(file, "\n%s, GPU ms by pass:", row->settings.method->name);
        for (int pass = 0; pass < PASS_COUNT; pass++)
            if (row->pass_ms[pass] > 0)
                fprintf(file, "  %s %.3f", PASS_NAMES[pass], row->pass_ms[pass]);
        fputc('\n', file);
        for (const Stretch *shader = row->shaders; shader < row->shaders + row->shader_count;
             shader++)
            fprintf(file, "  %8.3f  %-8s %s\n", shader->ms, PASS_NAMES[shader->kind],
                    shader->label == PASS_NAMES[shader->kind] ? "(set-up)" : shader->label);
    }
}
