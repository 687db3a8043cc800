#include "app/viewer/overlay/panels.h"

enum { MOST_LINES = 12 };

// Where the line that starts at `text` ends: after a space if there is one, within `columns`.
static const char *line_end(const char *text, uint32_t columns)
{
    const char *after_space = NULL;
    for (uint32_t i = 0; i < columns && *text; i++)
        if (next_character(&text) == ' ')
            after_space = text;
    return *text && after_space ? after_space : text;
}

float paint_message(Canvas *canvas, const char *text, Color color, float left, float right,
                    float bottom)
{
    const uint32_t room = (uint32_t)fmaxf((right - left - 2 * PADDING) / COLUMN, 16);
    const uint32_t columns = MIN(count_characters(text), room);
    const char *starts[MOST_LINES + 1] = {text};
    int lines = 0;
    for (; lines < MOST_LINES && *starts[lines]; lines++)
        starts[lines + 1] = line_end(starts[lines], columns);
    if (lines == 0)
        return bottom;

    const float width = (float)columns * COLUMN + 2 * PADDING;
    const float height = (float)(lines + 1) * LINE_HEIGHT;
    const Area area = {(left + right - width) / 2, bottom - height, width, height};
    canvas_end_panel(canvas, canvas_begin_panel(canvas), area);
    for (int i = 0; i < lines; i++)
        canvas_text(canvas, area.x + PADDING, area.y + (float)(i + 1) * LINE_HEIGHT,
                    (TextStyle){.color = color}, "%.*s", (int)(starts[i + 1] - starts[i]),
                    starts[i]);
    return area.y - 8;
}
