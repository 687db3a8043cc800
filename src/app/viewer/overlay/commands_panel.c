// The command buffers of a frame, as one table: a heading for each buffer, and a row per command.
#include "app/viewer/overlay/panels.h"

enum { NAME_WIDTH = 12 * COLUMN };

static const TextStyle DIM = {.color = COLOR_DIM};

uint32_t row_of_command(const LoggedDraw *draws, uint32_t buffer, uint32_t index)
{
    uint32_t row = 1 + index;
    for (uint32_t i = 0; i + 1 < buffer && i < count_of(draws); i++)
        row += 1 + count_of(draws[i].commands);
    return row;
}

static void paint_heading(Canvas *canvas, const LoggedDraw *draw, uint32_t buffer, Area row)
{
    const float y = row.y + ROW_HEIGHT / 2.0f;
    const float end = canvas_text(canvas, row.x, y, DIM, "buffer %u, %s: ", buffer,
                                  draw->shadow ? "shadow" : "camera");
    canvas_text(canvas, end, y, (TextStyle){.color = COLOR_ACCENT}, "draw count %s",
                grouped(draw->count).text);
}

static void paint_command(Canvas *canvas, const CommandTable *table, uint32_t buffer,
                          uint32_t index, Area row)
{
    const LoggedDraw *draw = &table->draws[buffer - 1];
    const DrawElementsCommand *command = &draw->commands[index];
    const LoggedObjects objects = logged_objects(draw, index);
    const float y = row.y + ROW_HEIGHT / 2.0f;
    if (objects.count > 0 && objects.slots[0] < count_of(table->loaded->layout.objects)) {
        const Area wide = {row.x - 4, row.y, row.width + 6, row.height};
        const Explanation *selection = table->selection;
        if (selection && selection->buffer == buffer && selection->command_index == index)
            canvas_box(canvas, wide, 4, COLOR_CHOSEN);
        const ObjectNames first = names_at_slot(table->loaded, objects.slots[0]);
        paint_target(canvas, objects.count > 1 && !draw->shadow ? CONTROL_BATCH : CONTROL_OBJECT,
                     first.object, wide);
        canvas_name(canvas, row.x, y, DIM, first.mesh, NAME_WIDTH);
    }
    canvas_text(canvas, row.x + row.width, y, (TextStyle){.ends_at_x = true}, "%u %7u %9u %8d %8u",
                command->index_count, command->instance_count, command->first_index,
                command->base_vertex, command->base_instance);
}

// Returns where it ends.
static float paint_header(Canvas *canvas, bool is_held, Area area)
{
    const TextStyle at_right = {COLOR_DIM, .ends_at_x = true};
    const float right = area.x + area.width, y = area.y + LINE_HEIGHT + 16;
    canvas_text(canvas, area.x, area.y + 8, (TextStyle){.size = 15},
                "The command buffers of a frame");
    if (is_held)
        canvas_text(canvas, right, area.y + 9, at_right, "held still");
    canvas_text(canvas, right, y, at_right, "index instance    first     base     base");
    canvas_text(canvas, right, y + 15, at_right, "count    count    index   vertex instance");
    canvas_text(canvas, area.x, y + 15, DIM, "mesh");
    canvas_box(canvas, (Area){area.x, y + 26, area.width, 1}, 0, COLOR_OFF);
    return y + 30;
}

float paint_commands_panel(Canvas *canvas, const CommandTable *table, Scroll *scroll, Area room)
{
    const uint32_t panel = canvas_begin_panel(canvas);
    Area area = area_padded(room);
    const float top = paint_header(canvas, table->is_held, area);
    area.height -= top - area.y;
    area.y = top;

    const LoggedDraw *draws = table->draws;
    const uint32_t total = row_of_command(draws, count_of(draws) + 1, 0) - 1;
    const float height = paint_scrolling(canvas, LIST_COMMANDS, scroll, total, area);
    uint32_t buffer = 1, heading = 0;
    for (uint32_t i = 0; draws && i < scroll->shown; i++) {
        const uint32_t at = scroll->first + i;
        for (; at > heading + count_of(draws[buffer - 1].commands); buffer++)
            heading += 1 + count_of(draws[buffer - 1].commands);
        const Area row = {area.x, top + (float)i * ROW_HEIGHT, area.width, ROW_HEIGHT};
        if (at == heading)
            paint_heading(canvas, &draws[buffer - 1], buffer, row);
        else
            paint_command(canvas, table, buffer, at - heading - 1, row);
    }
    return canvas_end_panel_at(canvas, panel, room, top + height + PADDING / 2.0f);
}
