#include "app/bench/route.h"

#include <ctype.h>
#include <string.h>

#include "base/os.h"

// Winners are found by the medians of short runs of frames, since single frames are noisy.
enum { MOST_RUNS = 24, FEWEST_RUN_FRAMES = 3 };

static double median_between(const Row *row, uint32_t first, uint32_t end)
{
    double *costs = allocate(end - first, sizeof *costs);
    for (uint32_t frame = first; frame < end; frame++)
        costs[frame - first] = frame_cost(&row->times[frame]);
    const double median = spread_of(costs, end - first).median;
    free(costs);
    return median;
}

// `except` may be NULL. The result is NULL if no other row is left.
static const Row *fastest_between(const Row *const *rows, const Row *except, uint32_t first,
                                  uint32_t end, double *ms)
{
    const Row *best = NULL;
    for (uint32_t i = 0; i < count_of(rows); i++) {
        const double median = median_between(rows[i], first, end);
        if (rows[i] != except && (!best || median < *ms)) {
            best = rows[i];
            *ms = median;
        }
    }
    return best;
}

Section *route_sections(const Row *const *rows)
{
    const uint64_t frames = rows[0]->frames;
    const uint64_t runs = MIN(MAX(frames / FEWEST_RUN_FRAMES, 1), MOST_RUNS);
    Section *sections = NULL;
    double ms = 0;
    const Row *leader = fastest_between(rows, NULL, 0, rows[0]->frames, &ms);
    for (uint64_t run = 0; run < runs; run++) {
        const uint32_t first = (uint32_t)(frames * run / runs);
        const uint32_t end = (uint32_t)(frames * (run + 1) / runs);
        const Row *best = fastest_between(rows, NULL, first, end, &ms);
        if (beats(ms, median_between(leader, first, end))) // so that a tie changes nothing
            leader = best;
        if (sections && arrlast(sections).winner == leader)
            arrlast(sections).end = end;
        else
            arrput(sections, ((Section){.first = first, .end = end, .winner = leader}));
    }
    for (Section *part = sections; part < sections + count_of(sections); part++) {
        part->ms = median_between(part->winner, part->first, part->end);
        part->second =
            fastest_between(rows, part->winner, part->first, part->end, &part->second_ms);
    }
    return sections;
}

const Row **route_method_rows(const Bench *bench)
{
    const Row **rows = NULL;
    for (uint32_t i = 0; i < count_of(bench->rows); i++)
        if (row_is_timed(&bench->rows[i]) && !bench->rows[i].variant)
            arrput(rows, &bench->rows[i]);
    return rows;
}

uint32_t route_worst_frame(const Row *row)
{
    uint32_t worst = 0;
    for (uint32_t frame = 1; frame < row->frames; frame++)
        worst = frame_cost(&row->times[frame]) > frame_cost(&row->times[worst]) ? frame : worst;
    return worst;
}

double route_seconds(const Bench *bench, uint32_t frame)
{
    return sequence_seconds(&bench->route.sequence, frame);
}

// Double quotes where they are safe, since Windows' shell knows no others.
static void print_word(const char *word, FILE *file)
{
    bool is_plain = true, is_safe = true;
    for (const char *c = word; *c; c++) {
        const bool is_separator = strchr(OS_SEPARATORS, *c);
        is_plain &= is_separator || isalnum((unsigned char)*c) || strchr("_-+.:", *c);
        is_safe &= is_separator || !strchr("\"$`\\!%", *c);
    }
    if (is_safe) {
        fprintf(file, is_plain ? "%s" : "\"%s\"", word);
        return;
    }
    char *quoted = os_quote(word);
    fputs(quoted, file);
    free(quoted);
}

char *route_options(const Bench *bench, uint32_t frame)
{
    const Route *route = &bench->route;
    char *text;
    size_t size;
    FILE *file = memory_stream_open(&text, &size);
    if (route->file) {
        fputs("--path ", file);
        print_word(route->file, file);
        fputc(' ', file);
    }
    if (route->camera > 0 || !route->file)
        fprintf(file, "--camera %u ", MAX(route->camera, 1));
    if (route->sequence.fov > 0)
        fprintf(file, "--fov %.7g ", (double)glm_deg(route->sequence.fov));
    fprintf(file, "--time %.10g", route_seconds(bench, frame));
    memory_stream_close(file);
    return text;
}
