#include "app/lab/difference.h"

#include <string.h>

#include "app/scene/picture.h"
#include "lib/layout/view.h"
#include "lib/passes/draw.h"

enum { PANEL_WIDTH = 400, COLUMNS = 3, GAP = 4 };

typedef struct {
    Renderer *renderer;
    Target target;
    View view;
} Overview;

static Camera camera_above(const Layout *layout, vec3s eye)
{
    const vec3s extent = box_extent(layout->bounds);
    const float reach = layout->scene->draw_distance;
    vec3s center = reach > 0 ? eye : box_center(layout->bounds);
    center.y = layout->bounds.high.y + 1;
    Camera camera = camera_looking_at(center, v3(center.x, center.y - 1, center.z), 0, 0);
    camera.half_height = reach > 0 ? 1.2f * reach : 0.7f * fmaxf(extent.x, extent.z);
    camera.far = 2 * extent.y + 2;
    return camera;
}

// Draws the same commands once more.
static void draw_from_above(void *observer, const View *view, Commands commands)
{
    const Overview *above = observer;
    Renderer *r = above->renderer;
    const Shading shading = shading_for(r, view->show, false);
    draw_commands(&r->gpu, &r->scene, &above->view, &shading, commands,
                  target_raster(above->target, view->show));
}

bool views_draw(Views *views, LoadedScene *loaded, const Settings *settings,
                const Viewpoint *viewpoint, Error *error)
{
    Renderer *r = loaded->renderer;
    Gpu *gpu = &r->gpu;
    const ViewDescription above = {camera_above(r->layout, viewpoint->camera.eye),
                                   .width = viewpoint->width, .height = viewpoint->height};
    Overview overview = {
        r, target_create(gpu), {view_pack(&above), .uniforms = uniforms_create(gpu, "ViewBlock")}};
    // The first frame only leaves its depth, for occlusion culling to start from.
    if (!frame_draw(r, settings, viewpoint, error) ||
        !target_resize(gpu, overview.target, viewpoint->width, viewpoint->height, error))
        return false;
    upload_view(gpu, &overview.view);
    texture_zero(gpu, overview.target.color);
    clear_depth(gpu, &(RasterState){.depth = overview.target.depth});

    r->observer = (Observer){draw_from_above, &overview};
    const bool ok = frame_draw(r, settings, viewpoint, error);
    r->observer = (Observer){0};
    views->images[FROM_CAMERA] = renderer_read_color(r);
    views->images[FROM_ABOVE] = target_read_color(gpu, overview.target);
    return ok && gl_check(gpu->gl, error);
}

void views_free(Views *views)
{
    for (int i = 0; i < VIEW_COUNT; i++)
        free(views->images[i].pixels);
}

static const uint8_t *mark_of(const uint8_t *theirs, const uint8_t *ours)
{
    static const uint8_t BLACK[] = {0, 0, 0}, GREY[] = {60, 60, 60}, RED[] = {255, 50, 50},
                         BLUE[] = {60, 150, 255}, YELLOW[] = {255, 220, 0};
    const bool in_theirs = memcmp(theirs, BLACK, 3) != 0, in_ours = memcmp(ours, BLACK, 3) != 0;
    if (memcmp(theirs, ours, 3) == 0)
        return in_ours ? GREY : BLACK;
    return !in_theirs ? RED : !in_ours ? BLUE : YELLOW;
}

static void paint_row(Image *sheet, uint32_t top, uint32_t zoom, const Image *theirs,
                      const Image *ours)
{
    const uint32_t width = ours->width * zoom;
    for (uint32_t y = 0; y < ours->height * zoom; y++)
        for (uint32_t x = 0; x < width; x++) {
            const size_t at = 4 * ((size_t)(y / zoom) * ours->width + x / zoom);
            const uint8_t *a = &theirs->pixels[at], *b = &ours->pixels[at];
            const uint8_t *colors[COLUMNS] = {a, b, mark_of(a, b)};
            uint8_t *pixel = &sheet->pixels[4 * ((size_t)(top + y) * sheet->width + x)];
            for (size_t column = 0; column < COLUMNS; column++)
                memcpy(&pixel[4 * column * (width + GAP)], colors[column], 3);
        }
}

bool difference_save(const Views *theirs, const Views *ours, const char *path, Error *error)
{
    const Image *panel = &ours->images[FROM_CAMERA];
    const uint32_t zoom = MAX(PANEL_WIDTH / panel->width, 1), pitch = panel->height * zoom + GAP;
    Image sheet = {.width = COLUMNS * (panel->width * zoom + GAP) - GAP,
                   .height = VIEW_COUNT * pitch - GAP};
    const size_t bytes = (size_t)4 * sheet.width * sheet.height;
    sheet.pixels = memset(allocate(bytes, 1), 255, bytes);
    for (uint32_t i = 0; i < VIEW_COUNT; i++)
        paint_row(&sheet, i * pitch, zoom, &theirs->images[i], &ours->images[i]);
    const bool ok = picture_save(&sheet, path, error);
    free(sheet.pixels);
    return ok;
}
