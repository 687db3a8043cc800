#include "app/bench/table.h"

#include <string.h>

#include "app/bench/labels.h"
#include "app/bench/route.h"
#include "app/methods/methods.h"
#include "base/grouped.h"

enum { LINE_WIDTH = 96, NAME_CHARACTERS = 60 };

static void print_title(const Bench *bench, FILE *file)
{
    char *scene = printable(bench->scene);
    fprintf(file, "%s at %ux%u on %s\n", scene, bench->width, bench->height, bench->renderer);
    free(scene);
    if (bench->software)
        fprintf(file, "SOFTWARE DRIVER: these are the times of a CPU that stands in for a GPU.\n");
}

static Label name_of(const Row *row)
{
    Label name;
    snprintf(name.text, sizeof name.text, "%s%s", row->variant ? "  " : "",
             row->variant ? row->variant : row->settings.method->name);
    return name;
}

static void print_row(const Row *row, FILE *file)
{
    fprintf(file, "%-14s ", name_of(row).text);
    if (!row_is_timed(row)) {
        fprintf(file, "skipped: %s\n", row->skipped.text);
        return;
    }
    fprintf(file, "%8.3f %8.3f %8.3f %8.3f %8.3f %9s %10s %13s  %-6s %s%s\n", row->cpu.median,
            row->cpu.p95, row->gpu.median, row->gpu.p95, row->cull_ms,
            grouped(row->last.draw_calls).text, grouped(row->last.drawn_objects).text,
            grouped(row->last.drawn_triangles).text, lod_label(row->lod_error).text,
            cull_label(row->cull).text,
            row->settings.compaction == COMPACTION_SCAN ? ", scan" : "");
}

void print_table(const Bench *bench, double load_ms, FILE *file)
{
    print_title(bench, file);
    fprintf(file, "%s objects in %s batches", grouped(bench->objects).text,
            grouped(bench->batches).text);
    if (bench->gpu_bytes > 0)
        fprintf(file, ", %.1f MB on the GPU, first frame after %.0f ms",
                (double)bench->gpu_bytes / 1e6, load_ms);
    fprintf(file, "\n\n%-14s %8s %8s %8s %8s %8s %9s %10s %13s  %-6s %s\n", "method", "CPU ms",
            "p95", "GPU ms", "p95", "cull ms", "calls", "objects", "triangles", "LOD", "culling");
    for (uint32_t i = 0; i < count_of(bench->rows); i++) {
        if (bench->rows[i].variant && !bench->rows[i - 1].variant)
            fprintf(file, "%s with\n", bench->rows[i].settings.method->name);
        print_row(&bench->rows[i], file);
    }
}

static void print_route_row(const Bench *bench, const Row *row, FILE *file)
{
    char *options = route_options(bench, route_worst_frame(row)), *line = printable(options);
    fprintf(file, "%-14s %8.3f %8.3f %8.3f %8.3f  ", name_of(row).text, row->cost.median,
            row->cost.p95, row->cost.p99, row->cost.worst);
    if (row->still_ms > 0)
        fprintf(file, "%8.3f  ", row->still_ms);
    fprintf(file, "%s\n", line);
    free(options);
    free(line);
}

// A name comes last, since no padding would be right for every script.
static void print_meshes(const MeshCost *meshes, FILE *file)
{
    fprintf(file, "\nThe costliest meshes, in an average frame\n%17s %17s %9s  %s\n", "triangles",
            "fragments", "overdraw", "mesh (material): what holds it back");
    for (const MeshCost *cost = meshes; cost < meshes + count_of(meshes); cost++) {
        char *name = mesh_label(cost, NAME_CHARACTERS);
        fprintf(file, "%12s %3.0f%% %12s %3.0f%% %9s  %s: %s\n",
                grouped((uint64_t)round(cost->triangles)).text, 100 * cost->triangle_share,
                grouped((uint64_t)round(cost->fragments)).text, 100 * cost->fragment_share,
                cost->pixels > 0 ? figure(cost->fragments / cost->pixels).text : "unseen", name,
                burdens_label(cost->burdens).text);
        free(name);
    }
}

void print_route(const Bench *bench, FILE *file)
{
    const Route *route = &bench->route;
    bool has_stills = false;
    for (uint32_t i = 0; i < count_of(bench->rows); i++)
        has_stills |= bench->rows[i].still_ms > 0;
    fprintf(file, "\n%s frames along the path, from %.4g to %.4g s at %.4g a second\n",
            grouped(route->frames).text, route_seconds(bench, 0),
            route_seconds(bench, route->frames), route->sequence.rate);
    fprintf(file, "%-14s %8s %8s %8s %8s  %s%s\n", "cost in ms", "median", "p95", "p99", "worst",
            has_stills ? "   still  " : "", "options that show the worst frame");
    const Row *before = NULL;
    for (const Row *row = bench->rows; row < bench->rows + count_of(bench->rows); row++) {
        if (!row_is_timed(row))
            continue;
        if (row->variant && !(before && before->variant))
            fprintf(file, "%s with\n", row->settings.method->name);
        print_route_row(bench, row, file);
        before = row;
    }
    if (route->meshes)
        print_meshes(route->meshes, file);
}

static void print_passes_of(const Row *row, FILE *file)
{
    fprintf(file, "\n%s, GPU ms by pass:", row_label(row).text);
    for (int pass = 0; pass < PASS_COUNT; pass++)
        if (row->pass_ms[pass] > 0)
            fprintf(file, "  %s %.3f", PASS_NAMES[pass], row->pass_ms[pass]);
    fputc('\n', file);
    for (const Stretch *shader = row->shaders; shader < row->shaders + row->shader_count; shader++)
        fprintf(file, "  %8.3f  %-8s %s\n", shader->ms, PASS_NAMES[shader->kind],
                shader->label == PASS_NAMES[shader->kind] ? "(set-up)" : shader->label);
}

void print_passes(const Bench *bench, FILE *file)
{
    for (uint32_t i = 0; i < count_of(bench->rows); i++)
        if (row_is_timed(&bench->rows[i]))
            print_passes_of(&bench->rows[i], file);
}

static void print_medians(const Sweep *sweep, bool of_gpu, FILE *file)
{
    fprintf(file, "\n%s ms\n%10s", of_gpu ? "GPU" : "CPU", SWEEP_NAMES[sweep->axis]);
    for (uint32_t i = 0; i < count_of(sweep->points->rows); i++)
        fprintf(file, " %14s", sweep->points->rows[i].settings.method->name);
    for (uint32_t point = 0; point < count_of(sweep->points); point++) {
        const Row *rows = sweep->points[point].rows;
        fprintf(file, "\n%10s", grouped(sweep_position(sweep, point)).text);
        for (uint32_t i = 0; i < count_of(rows); i++)
            if (row_is_timed(&rows[i]))
                fprintf(file, " %14.3f", of_gpu ? rows[i].gpu.median : rows[i].cpu.median);
            else
                fprintf(file, " %14s", "skipped");
    }
    fputc('\n', file);
}

void print_sweep(const Sweep *sweep, FILE *file)
{
    const Bench *last = &arrlast(sweep->points);
    print_title(last, file);
    print_medians(sweep, false, file);
    print_medians(sweep, true, file);
    fputc('\n', file);
    for (const Row *row = last->rows; row < last->rows + count_of(last->rows); row++)
        fprintf(file, "%-14s LOD %s, culling %s%s%s\n", name_of(row).text,
                lod_label(row->lod_error).text, cull_label(row->cull).text,
                row_is_timed(row) ? "" : "; skipped: ", row->skipped.text);
}

void print_paragraphs(char *const *paragraphs, FILE *file)
{
    for (uint32_t i = 0; i < count_of(paragraphs); i++) {
        fputs(i == 0 ? "\n-" : "-", file);
        size_t column = 1;
        for (const char *word = paragraphs[i]; *word; word += strspn(word, " ")) {
            const size_t length = strcspn(word, " ");
            if (column + 1 + length > LINE_WIDTH) {
                fputs("\n ", file);
                column = 1;
            }
            fprintf(file, " %.*s", (int)length, word);
            column += 1 + length;
            word += length;
        }
        fputc('\n', file);
    }
}
