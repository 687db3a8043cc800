#include "app/viewer/overlay/widgets.h"

#include <ctype.h>

#include "base/memory.h"

void paint_target(Canvas *canvas, ControlKind kind, uint32_t value, Area area)
{
    if (canvas_control(canvas, kind, value, area))
        canvas_box(canvas, area, 4, COLOR_HOVER);
}

float paint_switches(Canvas *canvas, const Switch *switches, uint32_t count, uint32_t columns,
                     Area area)
{
    const float width = area.width / (float)columns;
    float y = area.y;
    for (uint32_t i = 0; i < count; i++) {
        const Switch *each = &switches[i];
        const uint32_t column = i % columns, row = i / columns;
        const float x = area.x + (float)column * width;
        y = area.y + (float)row * SWITCH_HEIGHT + 8;
        paint_target(canvas, CONTROL_KEY, (uint32_t)each->key,
                     (Area){x - 2, y - 10, width, SWITCH_HEIGHT - 1});
        canvas_box(canvas, (Area){x, y - 8, 16, 16}, 4, each->on ? COLOR_ACCENT : COLOR_WELL);
        const char cap[] = {(char)toupper(each->key), '\0'};
        canvas_text(canvas, x + 4, y, (TextStyle){.color = each->on ? 0x0c101a : COLOR_DIM}, "%s",
                    each->key == ' ' ? "␣" : cap);
        canvas_text(canvas, x + 21, y, (TextStyle){.color = each->on ? COLOR_TEXT : COLOR_DIM},
                    "%s", each->label);
    }
    return y + 8;
}

void paint_slider(Canvas *canvas, const SliderFace *face, uint32_t slider, Area area)
{
    const float y = area.y + 25, knob = area.x + glm_clamp_zo(face->share) * area.width;
    canvas_text(canvas, area.x, area.y + 8,
                (TextStyle){.color = face->is_off ? COLOR_OFF : COLOR_DIM}, "%s", face->label);
    canvas_text(canvas, area.x + area.width, area.y + 8,
                (TextStyle){.color = face->is_off ? COLOR_OFF : COLOR_TEXT, .ends_at_x = true},
                "%s", face->value);
    canvas_box(canvas, (Area){area.x, y - 3, area.width, 6}, 3, COLOR_WELL);
    if (face->is_off)
        return;
    const Area reach = {area.x - GRIP_MARGIN, y - 11, area.width + 2 * GRIP_MARGIN, 22};
    const float radius = canvas_control(canvas, CONTROL_SLIDER, slider, reach) ? 8 : 6;
    canvas_box(canvas, (Area){area.x, y - 3, knob - area.x, 6}, 3, COLOR_ACCENT);
    canvas_box(canvas, (Area){knob - radius, y - radius, 2 * radius, 2 * radius}, radius,
               COLOR_TEXT);
}

void scroll_to(Scroll *scroll, double first)
{
    scroll->first = (uint32_t)fmin(fmax(round(first), 0), scroll->total - scroll->shown);
}

float paint_scrolling(Canvas *canvas, List list, Scroll *scroll, uint32_t total, Area area)
{
    scroll->total = total;
    scroll->shown = MIN((uint32_t)fmaxf(area.height / ROW_HEIGHT, 1), total);
    scroll_to(scroll, scroll->first);
    area.height = (float)scroll->shown * ROW_HEIGHT;
    canvas_control(canvas, CONTROL_LIST, list,
                   (Area){area.x - PADDING, area.y, area.width + 2 * PADDING, area.height});
    if (scroll->shown == total)
        return area.height;

    const Area bar = {area.x + area.width + 2, area.y, PADDING - 2, area.height};
    const bool is_lit = canvas_control(canvas, CONTROL_SCROLL_BAR, list, bar);
    const float length = fmaxf(bar.height * (float)scroll->shown / (float)total, 2 * GRIP_MARGIN);
    const float share = (float)scroll->first / (float)(total - scroll->shown);
    canvas_box(canvas, (Area){bar.x + 3, bar.y, 5, bar.height}, 3, COLOR_WELL);
    canvas_box(canvas, (Area){bar.x + 3, bar.y + share * (bar.height - length), 5, length}, 3,
               is_lit ? COLOR_TEXT : COLOR_DIM);
    return area.height;
}
