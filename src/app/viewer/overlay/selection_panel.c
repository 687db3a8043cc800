#include "app/viewer/overlay/panels.h"

enum { LABEL_WIDTH = 11 * COLUMN, TITLE_LINES = 3, BUTTONS_WIDTH = 108 };

static const Color FATES[] = {FATE_COLORS};
static const TextStyle PLAIN = {0}, DIM = {.color = COLOR_DIM}, LINK = {.color = COLOR_ACCENT};

// Where the next value goes.
typedef struct {
    float x, y, width;
} Row;

static void next_row(Canvas *canvas, Row *row, const char *label)
{
    row->y += LINE_HEIGHT;
    canvas_text(canvas, row->x - LABEL_WIDTH, row->y, DIM, "%s", label);
}

static void make_link(Canvas *canvas, const Row *row, ControlKind kind, uint32_t value)
{
    paint_target(canvas, kind, value,
                 (Area){row->x - 4, row->y - LINE_HEIGHT / 2.0f, row->width + 4, LINE_HEIGHT});
}

static void paint_name(Canvas *canvas, Row *row, const char *label, const char *name)
{
    next_row(canvas, row, label);
    canvas_name(canvas, row->x, row->y, *name ? PLAIN : DIM, *name ? name : "no name", row->width);
}

// Returns the middle of its last line.
static float paint_title(Canvas *canvas, const char *name, Area area)
{
    const TextStyle style = {.color = SELECTION_COLOR, .size = 15};
    const float right = area.x + area.width;
    paint_switches(canvas, &(Switch){"fly to", 'g', false}, 1, 1,
                   (Area){right - BUTTONS_WIDTH + 8, area.y, 76, 0});
    paint_target(canvas, CONTROL_OBJECT, NO_OBJECT, (Area){right - 18, area.y - 2, 20, 20});
    canvas_text(canvas, right - 12, area.y + 8, DIM, "×");

    float y = area.y + 8, room = area.width - BUTTONS_WIDTH;
    for (int line = 1; line < TITLE_LINES; line++) {
        const char *rest = canvas_fit(canvas, style, name, &(float){room});
        if (!*rest)
            break;
        canvas_text(canvas, area.x, y, style, "%.*s", (int)(rest - name), name);
        name = rest;
        y += LINE_HEIGHT + 2;
        room = area.width;
    }
    canvas_name(canvas, area.x, y, style, *name ? name : "no name", room);
    return y;
}

static void paint_fate(Canvas *canvas, Row *row, const Explanation *explanation)
{
    next_row(canvas, row, "fate");
    canvas_box(canvas, (Area){row->x, row->y - 5, 10, 10}, 3, FATES[explanation->gpu.fate]);
    canvas_text(canvas, row->x + 16, row->y, PLAIN, "%s", describe_fate(explanation).text);
    next_row(canvas, row, "margin");
    canvas_text(canvas, row->x, row->y, PLAIN, "%s", describe_margin(explanation).text);
    const ObjectNames *hidden_by = &explanation->hidden_by;
    if (hidden_by->object == NO_OBJECT)
        return;
    next_row(canvas, row, "hidden by");
    make_link(canvas, row, CONTROL_OBJECT, hidden_by->object);
    const float end =
        canvas_name(canvas, row->x, row->y, LINK, hidden_by->name, row->width - 18 * COLUMN);
    canvas_text(canvas, end, row->y, DIM, ", object %u", hidden_by->object);
}

static void paint_detail(Canvas *canvas, Row *row, const Explanation *explanation)
{
    next_row(canvas, row, "triangles");
    float end =
        canvas_text(canvas, row->x, row->y, PLAIN, "%s", grouped(explanation->triangles).text);
    if (explanation->lod > 0)
        canvas_text(canvas, end, row->y, DIM, " of %s", grouped(explanation->full_triangles).text);
    next_row(canvas, row, "level");
    end = canvas_text(canvas, row->x, row->y, PLAIN, "%u", explanation->lod);
    canvas_text(canvas, end, row->y, DIM, ": %s", describe_lod(explanation).text);

    next_row(canvas, row, "batch");
    canvas_text(canvas, row->x, row->y, PLAIN, "%u", explanation->gpu.batch);
    next_row(canvas, row, "command");
    if (explanation->buffer == 0) {
        canvas_text(canvas, row->x, row->y, DIM, "none%s",
                    explanation->gpu.fate == FATE_DRAWN ? ": the cluster passes took it" : "");
        return;
    }
    make_link(canvas, row, CONTROL_SHOW_COMMAND, 0);
    end = canvas_text(canvas, row->x, row->y, LINK, "%u of buffer %u", explanation->command_index,
                      explanation->buffer);
    const DrawElementsCommand *command = &explanation->command;
    if (command->instance_count > 1)
        canvas_text(canvas, end, row->y, DIM, ", with %s more",
                    grouped(command->instance_count - 1).text);
    else if (command->index_count / 3 != explanation->triangles) // after cluster culling
        canvas_text(canvas, end, row->y, DIM, ", %s triangles",
                    grouped(command->index_count / 3).text);
}

float paint_selection_panel(Canvas *canvas, const Explanation *explanation, Area room)
{
    const uint32_t panel = canvas_begin_panel(canvas);
    const Area area = area_padded(room);
    Row row = {area.x + LABEL_WIDTH, paint_title(canvas, explanation->names.name, area) + 6,
               area.width - LABEL_WIDTH};
    next_row(canvas, &row, "object");
    canvas_text(canvas, row.x, row.y, PLAIN, "%u", explanation->names.object);
    paint_name(canvas, &row, "mesh", explanation->names.mesh);
    paint_name(canvas, &row, "material", explanation->names.material);
    paint_detail(canvas, &row, explanation);
    row.y += 6;
    paint_fate(canvas, &row, explanation); // last, since its number of lines varies
    return canvas_end_panel_at(canvas, panel, room, row.y + PADDING + 6);
}
