#include "app/viewer/overlay/legend.h"

#include "shared/inspect.h"

enum { HEIGHT = 36, SWATCH = 12, GAP = 18 };

static const Color FATES[] = {FATE_COLORS}, LODS[] = {LOD_COLORS}, HEAT[] = {HEAT_COLORS};
static const TextStyle PLAIN = {0}, DIM = {.color = COLOR_DIM};

// Each function returns where the next thing goes.
static float paint_swatch(Canvas *canvas, float x, float y, Color color)
{
    canvas_box(canvas, (Area){x, y - SWATCH / 2.0f, SWATCH, SWATCH}, 3, color);
    return x + SWATCH + 6;
}

static float paint_fates(Canvas *canvas, float x, float y, const FrameReport *report)
{
    const struct {
        uint32_t fate, count;
        const char *label;
    } entries[] = {{FATE_DRAWN, report->drawn_objects, "drawn"},
                   {FATE_OCCLUDED, report->occluded, "occluded"},
                   {FATE_TOO_FAR, report->too_far, "too far"},
                   {FATE_OUTSIDE_FRUSTUM, report->outside_frustum, "outside the frustum"}};
    for (size_t i = 0; i < LENGTH(entries); i++) {
        x = paint_swatch(canvas, x, y, FATES[entries[i].fate]);
        x = canvas_text(canvas, x, y, PLAIN, "%s ", grouped(entries[i].count).text);
        x = canvas_text(canvas, x, y, DIM, "%s", entries[i].label) + GAP;
    }
    return x - GAP;
}

static float paint_numbered(Canvas *canvas, float x, float y, const Color *colors, uint32_t count,
                            uint32_t first)
{
    for (uint32_t i = 0; i < count; i++) {
        x = paint_swatch(canvas, x + GAP, y, colors[i]);
        x = canvas_text(canvas, x, y, DIM, "%u%s", first + i, i + 1 == count ? "+" : "");
    }
    return x;
}

static float paint_bounds(Canvas *canvas, float x, float y)
{
    x = canvas_text(canvas, paint_swatch(canvas, x, y, SPHERE_COLOR), y, PLAIN, "sphere");
    x = canvas_text(canvas, x, y, DIM, " for frustum, distance and LOD");
    x = canvas_text(canvas, paint_swatch(canvas, x + GAP, y, BOX_COLOR), y, PLAIN, "box");
    return canvas_text(canvas, x, y, DIM, " for occlusion");
}

static float paint_hi_z(Canvas *canvas, float x, float y, uint32_t level, uint32_t top)
{
    x = canvas_text(canvas, x, y, PLAIN, "Hi-Z level %u of %u", level, top);
    x = canvas_text(canvas, x, y, DIM, ": the farthest depth in %u×%u pixels", 1u << level,
                    1u << level);
    x = canvas_text(canvas, x + GAP, y, DIM, "near ");
    for (size_t i = LENGTH(HEAT); i-- > 0;) {
        canvas_box(canvas, (Area){x, y - SWATCH / 2.0f, SWATCH, SWATCH}, 0, HEAT[i]);
        x += SWATCH;
    }
    return canvas_text(canvas, x, y, DIM, " far");
}

void paint_legend(Canvas *canvas, Renderer *r, Show show, const Inspection *inspection,
                  const FrameReport *report)
{
    if (!show_is_inspection(show))
        return;
    const uint32_t panel = canvas_begin_panel(canvas);
    const float top = canvas->height - MARGIN - HEIGHT, y = top + HEIGHT / 2.0f;
    float x = MARGIN + PADDING;
    if (show == SHOW_FROZEN) {
        x = paint_fates(canvas, x, y, report);
    } else if (show == SHOW_BOUNDS) {
        x = paint_bounds(canvas, x, y);
    } else if (show == SHOW_LOD) {
        x = canvas_text(canvas, x, y, PLAIN, "level of detail");
        x = paint_numbered(canvas, x, y, LODS, LENGTH(LODS), 0);
    } else if (show == SHOW_BATCH) {
        x = canvas_text(canvas, x, y, PLAIN, "a colour per batch");
        x = canvas_text(canvas, x, y, DIM, ": one mesh, LOD and material, in one command");
    } else if (show == SHOW_WIREFRAME) {
        x = canvas_text(canvas, x, y, PLAIN, "the triangles that are drawn");
        x = canvas_text(canvas, x, y, DIM, ", at the levels of detail in use");
    } else if (show == SHOW_OVERDRAW) {
        x = canvas_text(canvas, x, y, PLAIN, "fragments a pixel");
        x = paint_numbered(canvas, x, y, HEAT, LENGTH(HEAT), 1);
    } else {
        const uint32_t top_level = inspect_top_level(r);
        x = paint_hi_z(canvas, x, y, MIN(inspection->hi_z_level, top_level), top_level);
    }
    canvas_end_panel(canvas, panel, (Area){MARGIN, top, x + PADDING - MARGIN, HEIGHT});
}

void draw_legend_into_picture(Renderer *r, Show show, const Inspection *inspection,
                              const FrameReport *report)
{
    const TextureDesc *target = &r->state->target.color->desc;
    const float scale = fminf((float)target->width / 1120, (float)target->height / 480);
    if (!show_is_inspection(show) || scale < 0.5f) // too small to read
        return;
    Canvas canvas;
    canvas_create(&canvas, r->gpu.programs);
    canvas_begin(&canvas, target->width, target->height, scale);
    paint_legend(&canvas, r, show, inspection, report);
    canvas_draw(&canvas, target_framebuffer(&r->gpu, r->state->target));
    canvas_destroy(&canvas);
}
