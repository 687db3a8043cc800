#include "app/viewer/overlay/panels.h"

#include <stdio.h>

enum { BAR_WIDTH = 3, WIDTH = BAR_WIDTH * HISTORY_LENGTH, GRAPH_HEIGHT = 56 };

static Color pass_color(int pass)
{
    static const Color COLORS[] = {0xc78bf2, 0x6f7bf7, 0x7d889c, 0x4fe3c1, 0xa6e05a, 0xffb454,
                                   0xf06292, 0x5cc3f5, 0xf5e050, 0xb08968, 0xe8e8e8};
    return COLORS[(size_t)pass % LENGTH(COLORS)];
}

// 1, 2 or 5 times a power of ten, over nine frames in ten: one slow frame does not flatten the
// rest.
static double graph_top_ms(const History *history)
{
    double top = 0.1;
    for (int step = 0; step < 24; step++) {
        uint32_t over = 0;
        for (uint32_t age = 0; age < HISTORY_LENGTH; age++) {
            const Times times = history_at(history, age);
            over += fmax(times.cpu_ms, times.gpu_ms) > top;
        }
        if (over <= MIN(history->count, HISTORY_LENGTH) / 10)
            break;
        top *= step % 3 == 1 ? 2.5 : 2;
    }
    return top;
}

// A bar of GPU time per frame, stacked by pass, and a dash for the CPU's.
static void paint_graph(Canvas *canvas, const History *history, float left, float top)
{
    const double top_ms = graph_top_ms(history);
    const float bottom = top + GRAPH_HEIGHT;
    canvas_box(canvas, (Area){left, top, WIDTH, GRAPH_HEIGHT}, 0, COLOR_WELL);
    for (uint32_t age = 0; age < MIN(history->count, HISTORY_LENGTH); age++) {
        const Times times = history_at(history, age);
        const float x = left + WIDTH - (float)(age + 1) * BAR_WIDTH;
        float y = bottom;
        for (int pass = 0; pass < PASS_COUNT; pass++) {
            const float height =
                fminf((float)(times.pass_gpu_ms[pass] / top_ms) * GRAPH_HEIGHT, y - top);
            y -= height;
            canvas_box(canvas, (Area){x, y, BAR_WIDTH, height}, 0, pass_color(pass) | 0x28000000);
        }
        const float cpu = (float)fmin(times.cpu_ms / top_ms, 1) * (GRAPH_HEIGHT - 2);
        canvas_box(canvas, (Area){x, bottom - 2 - cpu, BAR_WIDTH, 2}, 0, COLOR_TEXT);
    }
    char label[16];
    const float width = (float)snprintf(label, sizeof label, "%g ms", top_ms) * 7 + 8;
    canvas_box(canvas, (Area){left, top, width, 16}, 0, COLOR_WELL);
    canvas_text(canvas, left + 4, top + 8, (TextStyle){.color = COLOR_DIM, .size = 11}, "%s",
                label);
}

static void paint_pair(Canvas *canvas, float left, float y, Color color, double cpu, double gpu)
{
    const TextStyle style = {.color = color, .ends_at_x = true};
    canvas_text(canvas, left + WIDTH - 80, y, style, "%.3f", cpu);
    canvas_text(canvas, left + WIDTH, y, style, "%.3f", gpu);
}

float paint_times(Canvas *canvas, const History *history, float left, float top)
{
    const Times *mean = &history->mean;
    const TextStyle dim = {.color = COLOR_DIM}, heading = {.color = COLOR_DIM, .ends_at_x = true};
    paint_graph(canvas, history, left, top);

    float y = top + GRAPH_HEIGHT + 14;
    canvas_text(canvas, left, y, dim, "%.*f fps", history->frames_a_second < 10 ? 1 : 0,
                history->frames_a_second);
    canvas_box(canvas, (Area){left + WIDTH - 144, y - 1, 10, 2}, 0, COLOR_TEXT);
    canvas_text(canvas, left + WIDTH - 80, y, heading, "CPU ms");
    canvas_text(canvas, left + WIDTH, y, heading, "GPU ms");
    y += LINE_HEIGHT;
    canvas_text(canvas, left, y, (TextStyle){0}, "frame");
    paint_pair(canvas, left, y, COLOR_TEXT, mean->cpu_ms, mean->gpu_ms);

    for (int pass = 0; pass < PASS_COUNT; pass++) {
        if (mean->pass_cpu_ms[pass] + mean->pass_gpu_ms[pass] == 0)
            continue;
        y += LINE_HEIGHT - 1;
        canvas_box(canvas, (Area){left, y - 5, 10, 10}, 3, pass_color(pass));
        canvas_text(canvas, left + 16, y, dim, "%s", PASS_NAMES[pass]);
        paint_pair(canvas, left, y, COLOR_DIM, mean->pass_cpu_ms[pass], mean->pass_gpu_ms[pass]);
    }
    return y + LINE_HEIGHT / 2.0f;
}
