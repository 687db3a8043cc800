#include "app/viewer/overlay/panels.h"

enum { TOOL_COLUMNS = 4, SLIDER_HEIGHT = 38 };

float paint_tools_panel(Canvas *canvas, const Switch *tools, uint32_t count, Area room)
{
    const uint32_t panel = canvas_begin_panel(canvas);
    const float end = paint_switches(canvas, tools, count, TOOL_COLUMNS, area_padded(room));
    return canvas_end_panel_at(canvas, panel, room, end + PADDING);
}

float paint_sliders_panel(Canvas *canvas, const SliderFace *sliders, uint32_t count, Area room)
{
    const uint32_t panel = canvas_begin_panel(canvas);
    Area area = area_padded(room);
    for (uint32_t i = 0; i < count; i++) {
        paint_slider(canvas, &sliders[i], i, area);
        area.y += SLIDER_HEIGHT;
    }
    return canvas_end_panel_at(canvas, panel, room, area.y + PADDING / 2.0f);
}
