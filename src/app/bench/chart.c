#include "app/bench/chart.h"

#include "app/bench/labels.h"
#include "app/bench/svg.h"
#include "base/grouped.h"

enum {
    PANEL_LEFT = SVG_MARGIN,
    PANEL_STEP = 470,
    PANEL_WIDTH = 400,
    PANEL_TOP = 92,
    PANEL_HEIGHT = 300,
    LEGEND_TOP = PANEL_TOP + PANEL_HEIGHT + 68,
    LEGEND_STEP = 20,
};

// In powers of ten.
typedef struct {
    double low, high;
} Axis;

typedef struct {
    const Sweep *sweep;
    Axis x, y;
    FILE *file;
    int left; // of the panel being drawn
    bool of_gpu;
} Chart;

static double log_of_ms(double ms)
{
    return log10(fmax(ms, 1e-3));
}

static double log_of_position(const Sweep *sweep, uint32_t point)
{
    return log10(MAX(sweep_position(sweep, point), 1));
}

static Axis time_axis(const Sweep *sweep)
{
    Axis axis = {HUGE_VAL, -HUGE_VAL};
    for (const Bench *bench = sweep->points; bench <= &arrlast(sweep->points); bench++)
        for (const Row *row = bench->rows; row < bench->rows + count_of(bench->rows); row++)
            if (row_is_timed(row)) {
                axis.low = fmin(axis.low, log_of_ms(fmin(row->cpu.median, row->gpu.median)));
                axis.high = fmax(axis.high, log_of_ms(row_ms(row)));
            }
    return axis.low > axis.high ? (Axis){0, 1} : (Axis){floor(axis.low), floor(axis.high) + 1};
}

static double x_of(const Chart *chart, double power)
{
    return chart->left + PANEL_WIDTH * (power - chart->x.low) / (chart->x.high - chart->x.low);
}

static double y_of(const Chart *chart, double power)
{
    return PANEL_TOP + PANEL_HEIGHT * (chart->y.high - power) / (chart->y.high - chart->y.low);
}

static Label short_count(double count)
{
    Label label;
    const int thousands = count >= 1e6 ? 2 : count >= 1e3;
    snprintf(label.text, sizeof label.text, "%.3g%s", count / pow(1000, thousands),
             (const char *[]){"", "k", "M"}[thousands]);
    return label;
}

static void print_axes(const Chart *chart)
{
    FILE *file = chart->file;
    fprintf(file, "<text x='%d' y='%d' font-weight='bold'>%s time of a frame, ms</text>\n",
            chart->left, PANEL_TOP - 12, chart->of_gpu ? "GPU" : "CPU");
    for (int power = (int)chart->y.low; power <= (int)chart->y.high; power++) {
        const double y = y_of(chart, power);
        fprintf(file, "<path d='M%d %.1fh%d' stroke='#ddd'/>", chart->left, y, PANEL_WIDTH);
        fprintf(file, "<text x='%d' y='%.1f' text-anchor='end'>%g</text>\n", chart->left - 8, y + 4,
                pow(10, power));
    }
    double last_x = -HUGE_VAL;
    for (uint32_t point = 0; point < count_of(chart->sweep->points); point++) {
        const double x = x_of(chart, log_of_position(chart->sweep, point));
        fprintf(file, "<path d='M%.1f %dv%d' stroke='#eee'/>", x, PANEL_TOP, PANEL_HEIGHT);
        if (x - last_x < 36) // the labels would touch
            continue;
        fprintf(file, "<text x='%.1f' y='%d' text-anchor='middle'>%s</text>\n", x,
                PANEL_TOP + PANEL_HEIGHT + 18,
                short_count(sweep_position(chart->sweep, point)).text);
        last_x = x;
    }
    fprintf(file, "<text x='%d' y='%d' text-anchor='middle'>%s</text>\n",
            chart->left + PANEL_WIDTH / 2, PANEL_TOP + PANEL_HEIGHT + 38,
            SWEEP_NAMES[chart->sweep->axis]);
}

static void start_stroke(const Method *method, FILE *file)
{
    fprintf(file, "<g stroke='%s' fill='%s' stroke-width='%g'>", svg_color_of(method),
            svg_color_of(method), method == &MULTIDRAW ? 3.5 : 1.8);
}

// A skipped point leaves a gap.
static void print_line(const Chart *chart, uint32_t index)
{
    const Sweep *sweep = chart->sweep;
    start_stroke(sweep->points->rows[index].settings.method, chart->file);
    double last_x = 0, last_y = 0;
    for (uint32_t point = 0; point < count_of(sweep->points); point++) {
        const Row *row = &sweep->points[point].rows[index];
        if (!row_is_timed(row))
            continue;
        const double x = x_of(chart, log_of_position(sweep, point));
        const double y = y_of(chart, log_of_ms(chart->of_gpu ? row->gpu.median : row->cpu.median));
        if (point > 0 && row_is_timed(&sweep->points[point - 1].rows[index]))
            fprintf(chart->file, "<path d='M%.1f %.1fL%.1f %.1f'/>", last_x, last_y, x, y);
        fprintf(chart->file, "<circle cx='%.1f' cy='%.1f' r='2'/>", x, y);
        last_x = x;
        last_y = y;
    }
    fputs("</g>\n", chart->file);
}

static void print_legend(const Sweep *sweep, FILE *file)
{
    const Row *rows = arrlast(sweep->points).rows;
    const uint32_t lines = (count_of(rows) + 1) / 2;
    for (uint32_t i = 0; i < count_of(rows); i++) {
        const uint32_t x = PANEL_LEFT + i / lines * PANEL_STEP;
        const uint32_t y = LEGEND_TOP + i % lines * LEGEND_STEP;
        start_stroke(rows[i].settings.method, file);
        fprintf(file, "<path d='M%u %uh22'/></g><text x='%u' y='%u'>%s</text>", x, y - 4, x + 30, y,
                rows[i].settings.method->name);
        fprintf(file, "<text x='%u' y='%u' font-size='11' fill='#666'>", x + 134, y);
        if (row_is_timed(&sweep->points->rows[i]))
            fprintf(file, "%s, LOD %s</text>\n",
                    rows[i].cull ? cull_label(rows[i].cull).text : "no culling",
                    lod_label(rows[i].lod_error).text);
        else
            fputs("skipped</text>\n", file);
    }
}

static void print_title(const Sweep *sweep, FILE *file)
{
    char *what = sweep->axis == SWEEP_BATCHES
                     ? format_text(", %s objects: time by number of batches",
                                   grouped(sweep->points->objects).text)
                     : format_text(": time by number of objects");
    svg_print_title(sweep->points, what, "Medians on logarithmic axes; lower is better.", file);
    free(what);
}

void print_chart(const Sweep *sweep, FILE *file)
{
    const uint32_t methods = count_of(sweep->points->rows);
    svg_start(LEGEND_TOP + (methods + 1) / 2 * LEGEND_STEP, file);
    print_title(sweep, file);

    Chart chart = {
        .sweep = sweep, .x.low = log_of_position(sweep, 0), .y = time_axis(sweep), .file = file};
    chart.x.high = fmax(log_of_position(sweep, count_of(sweep->points) - 1), chart.x.low + 0.1);
    for (int panel = 0; panel < 2; panel++) {
        chart.left = PANEL_LEFT + panel * PANEL_STEP;
        chart.of_gpu = panel == 1;
        print_axes(&chart);
        for (uint32_t i = 0; i < methods; i++)
            print_line(&chart, i);
    }
    print_legend(sweep, file);
    fputs("</svg>\n", file);
}
