#include "app/viewer/overlay/panels.h"

static const TextStyle DIM = {.color = COLOR_DIM}, AT_RIGHT = {COLOR_DIM, .ends_at_x = true};

static void paint_field(Canvas *canvas, const Finder *finder, Area field)
{
    const float x = field.x + 8, y = field.y + field.height / 2;
    canvas_box(canvas, field, 5, COLOR_WELL);
    float caret = x;
    if (finder->text[0]) {
        caret = canvas_name(canvas, x, y, (TextStyle){0}, finder->text, field.width - 20 * COLUMN);
        canvas_text(canvas, field.x + field.width - 8, y, AT_RIGHT, "%s%s found",
                    grouped(count_of(finder->found)).text, finder->is_done ? "" : "…");
    } else {
        canvas_text(canvas, x + 4, y, DIM, "the name of a node, a mesh or a material");
    }
    canvas_box(canvas, (Area){caret, y - 8, 2, 16}, 0, COLOR_ACCENT);
}

static void paint_row(Canvas *canvas, const ObjectNames *names, Area row)
{
    const float y = row.y + ROW_HEIGHT / 2.0f;
    canvas_name(canvas, row.x, y, (TextStyle){0}, names->name, 28 * COLUMN);
    canvas_name(canvas, row.x + 29 * COLUMN, y, DIM, names->material, 17 * COLUMN);
    canvas_text(canvas, row.x + row.width, y, AT_RIGHT, "%u", names->object);
}

float paint_finder_panel(Canvas *canvas, const Finder *finder, const LoadedScene *loaded,
                         Scroll *scroll, Area room)
{
    const uint32_t panel = canvas_begin_panel(canvas);
    Area area = area_padded(room);
    paint_field(canvas, finder, (Area){area.x, area.y, area.width, 26});
    const float field_height = finder->found ? 32 : 26;
    area.y += field_height;
    area.height -= field_height;
    const float height = paint_scrolling(canvas, LIST_FOUND, scroll, count_of(finder->found), area);
    for (uint32_t i = 0; finder->found && i < scroll->shown; i++) {
        const uint32_t index = scroll->first + i;
        const Area row = {area.x, area.y + (float)i * ROW_HEIGHT, area.width, ROW_HEIGHT};
        const Area wide = {row.x - 4, row.y, row.width + 6, row.height};
        if (index == finder->current)
            canvas_box(canvas, wide, 4, COLOR_CHOSEN);
        paint_target(canvas, CONTROL_FOUND, index, wide);
        const ObjectNames names =
            names_at_slot(loaded, slot_of_object(loaded, finder->found[index]));
        paint_row(canvas, &names, row);
    }
    return canvas_end_panel_at(canvas, panel, room, area.y + height + PADDING);
}
