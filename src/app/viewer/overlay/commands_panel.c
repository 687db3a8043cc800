#include "app/viewer/overlay/panels.h"

enum { COLUMNS = 49 };

static const TextStyle DIM = {.color = COLOR_DIM};

// The draws share the lines that there are. Shadows get none: their counts are enough.
static uint32_t rows_for_each(const LoggedDraw *draws, float height)
{
    int lines = (int)(height / LINE_HEIGHT) - (int)count_of(draws), filled = 0;
    for (uint32_t i = 0; i < count_of(draws); i++)
        filled += !draws[i].shadow && draws[i].count > 0;
    // SceneCapacity for a second draw is kept, lest the first jump whenever that one is empty.
    lines = lines / MAX(filled, 2) - 1;
    return (uint32_t)MAX(lines, 1);
}

static float paint_draw(Canvas *canvas, const LoggedDraw *draw, uint32_t number, uint32_t rows,
                        float x, float y)
{
    const float end = canvas_text(canvas, x, y, DIM, "buffer %u, %s: ", number,
                                  draw->shadow ? "shadow" : "camera");
    canvas_text(canvas, end, y, (TextStyle){.color = COLOR_ACCENT}, "draw count %s",
                grouped(draw->count).text);
    if (draw->shadow)
        return y + LINE_HEIGHT;

    rows = MIN(rows, count_of(draw->commands));
    for (const DrawElementsCommand *command = draw->commands; command - draw->commands < rows;
         command++) {
        y += LINE_HEIGHT;
        canvas_text(canvas, x, y, (TextStyle){0}, "%9u %9u %9u %9d %9u", command->index_count,
                    command->instance_count, command->first_index, command->base_vertex,
                    command->base_instance);
    }
    if (draw->count > rows) {
        y += LINE_HEIGHT;
        canvas_text(canvas, x + COLUMNS * COLUMN, y,
                    (TextStyle){.color = COLOR_OFF, .ends_at_x = true}, "and %s more",
                    grouped(draw->count - rows).text);
    }
    return y + LINE_HEIGHT;
}

void paint_commands_panel(Canvas *canvas, const LoggedDraw *draws, float bottom)
{
    const uint32_t panel = canvas_begin_panel(canvas);
    const float width = COLUMNS * COLUMN + 2 * PADDING;
    const float left = canvas->width - MARGIN - width, x = left + PADDING;
    float y = MARGIN + PADDING + 8;
    canvas_text(canvas, x, y, (TextStyle){.size = 15}, "The command buffers of a frame");
    y += LINE_HEIGHT + 8;

    canvas_text(canvas, x, y, DIM, "    index  instance     first      base      base");
    canvas_text(canvas, x, y + 15, DIM, "    count     count     index    vertex  instance");
    canvas_box(canvas, (Area){x, y + 26, width - 2 * PADDING, 1}, 0, COLOR_OFF);
    y += 39;

    const uint32_t rows = rows_for_each(draws, bottom - y);
    for (uint32_t i = 0; i < count_of(draws); i++)
        y = paint_draw(canvas, &draws[i], i + 1, rows, x, y);
    canvas_end_panel(canvas, panel, (Area){left, MARGIN, width, y + 2 - MARGIN});
}
