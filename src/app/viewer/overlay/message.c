#include "app/viewer/overlay/panels.h"

enum { MOST_LINES = 12 };

// Where the line that starts at `text` ends: after a space if there is one, within `width`.
static const char *line_end(Canvas *canvas, const char *text, float width)
{
    const char *end = canvas_fit(canvas, (TextStyle){0}, text, &width);
    for (const char *after = end; *end && after > text; after--)
        if (after[-1] == ' ')
            return after;
    return end;
}

float paint_message(Canvas *canvas, const char *text, Color color, float left, float right,
                    float bottom)
{
    const float room = fmaxf(right - left - 2 * PADDING, 16 * COLUMN);
    float used = room;
    canvas_fit(canvas, (TextStyle){0}, text, &used);
    const char *starts[MOST_LINES + 1] = {text};
    int lines = 0;
    for (; lines < MOST_LINES && *starts[lines]; lines++)
        starts[lines + 1] = line_end(canvas, starts[lines], room);
    if (lines == 0)
        return bottom;

    const float width = (lines > 1 ? room : used) + 2 * PADDING;
    const float height = (float)(lines + 1) * LINE_HEIGHT;
    const Area area = {(left + right - width) / 2, bottom - height, width, height};
    canvas_end_panel(canvas, canvas_begin_panel(canvas), area);
    for (int i = 0; i < lines; i++)
        canvas_text(canvas, area.x + PADDING, area.y + (float)(i + 1) * LINE_HEIGHT,
                    (TextStyle){.color = color}, "%.*s", (int)(starts[i + 1] - starts[i]),
                    starts[i]);
    return area.y - 8;
}
