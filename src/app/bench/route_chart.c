// The cost of each frame against its time on the path, with the winners below and then two tables.
#include "app/bench/chart.h"

#include "app/bench/labels.h"
#include "app/bench/route.h"
#include "app/bench/svg.h"
#include "base/grouped.h"

enum {
    PLOT_TOP = 84,
    PLOT_WIDTH = SVG_WIDTH - 2 * SVG_MARGIN,
    PLOT_HEIGHT = 280,
    WINNERS_TOP = PLOT_TOP + PLOT_HEIGHT + 28,
    WINNERS_HEIGHT = 18,
    TABLES_TOP = WINNERS_TOP + WINNERS_HEIGHT + 36,
    LINE = 20,
    BAR_WIDTH = 70,
    NAME_WIDTH = 260,
    NAME_CHARACTERS = 36,
};

typedef struct {
    const Bench *bench;
    const Row **rows;
    double low, high; // of the axis, in ms
    FILE *file;
} Plot;

static double x_of(const Plot *plot, double frame)
{
    return SVG_MARGIN + PLOT_WIDTH * frame / plot->bench->route.frames;
}

static double y_of(const Plot *plot, double ms)
{
    return PLOT_TOP +
           PLOT_HEIGHT * log(plot->high / fmax(ms, plot->low)) / log(plot->high / plot->low);
}

// Of the series 1, 2, 5, 10, 20 and so on, where step 0 is 1.
static double round_number(int step)
{
    const double decade = floor(step / 3.0);
    return (double[]){1, 2, 5}[step - 3 * (int)decade] * pow(10, decade);
}

static int step_reaching(double value)
{
    int step = -9;
    while (round_number(step) < value)
        step++;
    return step;
}

static void print_cost_axis(Plot *plot)
{
    double low = plot->rows ? HUGE_VAL : 1, high = 0;
    for (uint32_t i = 0; i < count_of(plot->rows); i++)
        for (uint32_t frame = 0; frame < plot->rows[i]->frames; frame++) {
            low = fmin(low, frame_cost(&plot->rows[i]->times[frame]));
            high = fmax(high, frame_cost(&plot->rows[i]->times[frame]));
        }
    const int first = step_reaching(low) - 1, last = step_reaching(fmax(low, high));
    plot->low = round_number(first);
    plot->high = round_number(last);
    fprintf(plot->file, "<text x='%d' y='%d' font-weight='bold'>Cost of a frame, ms</text>\n",
            SVG_MARGIN, PLOT_TOP - 10);
    for (int step = first; step <= last; step++) {
        const double y = y_of(plot, round_number(step));
        fprintf(plot->file,
                "<path d='M%d %.1fh%d' stroke='#ddd'/><text x='%d' y='%.1f' "
                "text-anchor='end'>%g</text>\n",
                SVG_MARGIN, y, PLOT_WIDTH, SVG_MARGIN - 8, y + 4, round_number(step));
    }
}

static void print_time_axis(const Plot *plot)
{
    const uint32_t frames = plot->bench->route.frames;
    const double start = route_seconds(plot->bench, 0);
    const double length = route_seconds(plot->bench, frames) - start;
    const double step = round_number(step_reaching(length / 12));
    for (double tick = ceil(start / step); tick * step <= start + length * 1.0001; tick++) {
        const double x = x_of(plot, frames * (tick * step - start) / length);
        fprintf(plot->file,
                "<path d='M%.1f %dv%d' stroke='#eee'/><text x='%.1f' y='%d' "
                "text-anchor='middle'>%g s</text>\n",
                x, PLOT_TOP, PLOT_HEIGHT, x, PLOT_TOP + PLOT_HEIGHT + 17, tick * step + 0.0);
    }
}

// With more frames than pixels, each column shows its worst.
static void print_line(const Plot *plot, const Row *row)
{
    const char *color = svg_color_of(row->settings.method);
    fprintf(plot->file,
            "<polyline fill='none' stroke='%s' stroke-width='%g' stroke-linejoin='round' points='",
            color, row->settings.method == &MULTIDRAW ? 2.2 : 1.3);
    const uint32_t stride = row->frames / PLOT_WIDTH + 1;
    for (uint32_t first = 0; first < row->frames; first += stride) {
        double ms = 0;
        for (uint32_t frame = first; frame < MIN(first + stride, row->frames); frame++)
            ms = fmax(ms, frame_cost(&row->times[frame]));
        fprintf(plot->file, "%.1f,%.1f ", x_of(plot, first), y_of(plot, ms));
    }
    fprintf(plot->file, "'/><circle cx='%.1f' cy='%.1f' r='3.5' fill='%s'/>\n",
            x_of(plot, route_worst_frame(row)), y_of(plot, row->cost.worst), color);
}

static void print_winners(const Plot *plot)
{
    fprintf(plot->file, "<text x='%d' y='%d' text-anchor='end'>wins</text>\n", SVG_MARGIN - 8,
            WINNERS_TOP + 13);
    Section *sections = route_sections(plot->rows);
    for (const Section *part = sections; part < sections + count_of(sections); part++) {
        const Method *method = part->winner->settings.method;
        const double x = x_of(plot, part->first), width = x_of(plot, part->end) - x;
        fprintf(plot->file, "<rect x='%.1f' y='%d' width='%.1f' height='%d' fill='%s'/>", x,
                WINNERS_TOP, width, WINNERS_HEIGHT, svg_color_of(method));
        if (width > 100) // else the name would not fit
            fprintf(plot->file, "<text x='%.1f' y='%d' font-size='12' fill='white'>%s</text>\n",
                    x + 5, WINNERS_TOP + 13, method->name);
    }
    arrfree(sections);
}

static void print_cell(int x, uint32_t y, const char *anchor, const char *text, FILE *file)
{
    fprintf(file, "<text x='%d' y='%u' text-anchor='%s'>", SVG_MARGIN + x, y, anchor);
    svg_print_text(text, file);
    fputs("</text>", file);
}

static void print_methods(const Plot *plot)
{
    static const char *const HEADS[] = {"median", "p95", "p99", "worst"};
    FILE *file = plot->file;
    fputs("<g font-weight='bold'>", file);
    print_cell(0, TABLES_TOP, "start", "Method", file);
    for (int column = 0; column < 4; column++)
        print_cell(220 + 70 * column, TABLES_TOP, "end", HEADS[column], file);
    print_cell(450, TABLES_TOP, "start", "The worst frame (dot)", file);
    fputs("</g>\n", file);
    for (uint32_t i = 0; i < count_of(plot->rows); i++) {
        const Row *row = plot->rows[i];
        const uint32_t y = TABLES_TOP + (i + 1) * LINE;
        fprintf(file, "<path d='M%d %uh22' stroke='%s' stroke-width='3'/>", SVG_MARGIN, y - 4,
                svg_color_of(row->settings.method));
        print_cell(30, y, "start", row->settings.method->name, file);
        const double times[] = {row->cost.median, row->cost.p95, row->cost.p99, row->cost.worst};
        for (int column = 0; column < 4; column++)
            print_cell(220 + 70 * column, y, "end", figure(times[column]).text, file);
        char *options = route_options(plot->bench, route_worst_frame(row));
        print_cell(450, y, "start", options, file);
        free(options);
        fputc('\n', file);
    }
}

static void print_share(int x, uint32_t y, double count, double share, FILE *file)
{
    print_cell(x, y, "end", grouped((uint64_t)round(count)).text, file);
    fprintf(file,
            "<path d='M%d %uh%d' stroke='#eee' stroke-width='10'/>"
            "<path d='M%d %uh%.1f' stroke='#555' stroke-width='10'/>",
            SVG_MARGIN + x + 8, y - 4, BAR_WIDTH, SVG_MARGIN + x + 8, y - 4, BAR_WIDTH * share);
}

static void print_meshes(const MeshCost *meshes, uint32_t top, FILE *file)
{
    fputs("<g font-weight='bold'>", file);
    print_cell(0, top, "start", "Costliest meshes", file);
    print_cell(330, top, "end", "triangles", file);
    print_cell(490, top, "end", "fragments", file);
    print_cell(580, top, "start", "Held back by", file);
    fputs("</g>\n", file);
    for (uint32_t i = 0; i < count_of(meshes); i++) {
        const uint32_t y = top + (i + 1) * LINE;
        char *name = mesh_label(&meshes[i], NAME_CHARACTERS);
        // An inner picture clips a name in a wide script.
        fprintf(file, "<svg width='%d' height='%u'>", SVG_MARGIN + NAME_WIDTH, y + LINE);
        print_cell(0, y, "start", name, file);
        fputs("</svg>", file);
        free(name);
        print_share(330, y, meshes[i].triangles, meshes[i].triangle_share, file);
        print_share(490, y, meshes[i].fragments, meshes[i].fragment_share, file);
        print_cell(580, y, "start", burdens_label(meshes[i].burdens).text, file);
        fputc('\n', file);
    }
}

void print_route_chart(const Bench *bench, FILE *file)
{
    Plot plot = {.bench = bench, .rows = route_method_rows(bench), .file = file};
    const uint32_t meshes_top = TABLES_TOP + (count_of(plot.rows) + 2) * LINE;
    svg_start(meshes_top + (count_of(bench->route.meshes) + 1) * LINE, file);
    char *what = format_text(": %s frames along the path", grouped(bench->route.frames).text);
    svg_print_title(bench, what, "The larger of CPU and GPU time; lower is better.", file);
    free(what);
    print_cost_axis(&plot);
    print_time_axis(&plot);
    for (uint32_t i = 0; i < count_of(plot.rows); i++)
        print_line(&plot, plot.rows[i]);
    if (count_of(plot.rows) > 1)
        print_winners(&plot);
    print_methods(&plot);
    print_meshes(bench->route.meshes, meshes_top, file);
    fputs("</svg>\n", file);
    arrfree(plot.rows);
}
