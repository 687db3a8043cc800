#include "app/verify/pictures.h"

#include <string.h>

#include "app/verify/lists.h"
#include "app/verify/unculled.h"
#include "lib/scene/summary.h"

// A second rasteriser interpolates depth with its own rounding: surfaces in one plane tie only to
// within NEAR_TIE of their depth, and at edges and grazing angles a few pixels differ by more.
static const float NEAR_TIE = 1e-3f;
static const double STRAY_SHARE = 0.001;
// A cut-out's outline follows the mipmap level, which GL lets a driver approximate in several ways.
static const double CUT_OUT_STRAY_SHARE = 0.01;

typedef struct {
    Image ids;
    float *depth;
    FrameReport report;
} Picture;

typedef struct {
    double allowed_share;
    uint64_t count;
    size_t first; // pixel
} DifferingPixels;

uint32_t object_of_color(const uint8_t rgb[3])
{
    const uint32_t inverse = 0xb382c9; // of id_color()'s factor, modulo 2^24
    return ((uint32_t)(rgb[0] | rgb[1] << 8 | rgb[2] << 16) * inverse & 0xffffff) - 1;
}

// Of the frame that has just been drawn.
static bool take(LoadedScene *loaded, Picture *picture, Error *error)
{
    *picture =
        (Picture){renderer_read_color(loaded->renderer), renderer_read_depth(loaded->renderer),
                  reports_take_last(&loaded->renderer->reports)};
    return gl_check(loaded->renderer->gpu.gl, error);
}

static bool explain(LoadedScene *loaded, const GpuView *view, const Picture *culled,
                    const Picture *whole, size_t pixel, uint64_t wrong, Error *error)
{
    const bool lost = whole->depth[pixel] >= culled->depth[pixel];
    error_set(error,
              "culling %s it at pixel %zu,%zu: the depth is %.9g, not %.9g; %llu pixels differ",
              lost ? "lost" : "added", pixel % whole->ids.width, pixel / whole->ids.width,
              (double)culled->depth[pixel], (double)whole->depth[pixel], (unsigned long long)wrong);
    const uint32_t object = object_of_color(&(lost ? whole : culled)->ids.pixels[4 * pixel]);
    if (object < count_of(loaded->layout.objects)) {
        GpuObject *objects = read_objects(loaded);
        name_object(error, &loaded->layout, view, objects, object);
        free(objects);
    }
    return false;
}

// A surface can tie with the near plane too, which is at depth 1, along a whole row of pixels.
static bool depths_tie(float a, float b, bool exact)
{
    return exact ? a == b : fabsf(a - b) <= NEAR_TIE * b || a > 1 - NEAR_TIE || b > 1 - NEAR_TIE;
}

static bool shows_cut_out(const Layout *layout, const Picture *picture, size_t pixel)
{
    const uint32_t object = object_of_color(&picture->ids.pixels[4 * pixel]);
    return object < count_of(layout->objects) &&
           layout->scene->materials[layout->objects[object].material].alpha_mode == ALPHA_MASK;
}

static bool too_many(const DifferingPixels *strays, size_t pixels)
{
    return (double)strays->count > ceil(strays->allowed_share * (double)pixels);
}

static bool compare(LoadedScene *loaded, const Settings *settings, const Viewpoint *viewpoint,
                    const Picture *culled, const Picture *whole, PictureTally *tally, Error *error)
{
    const bool exact = settings->method->rasteriser != RASTERISER_COMPUTE;
    const size_t pixels = (size_t)viewpoint->width * viewpoint->height;
    DifferingPixels solid = {.allowed_share = exact ? 0 : STRAY_SHARE},
                    cut_out = {.allowed_share = CUT_OUT_STRAY_SHARE};
    for (size_t i = 0; i < pixels; i++) {
        const bool same_id = memcmp(&culled->ids.pixels[4 * i], &whole->ids.pixels[4 * i], 3) == 0;
        const bool same_depth = depths_tie(culled->depth[i], whole->depth[i], exact);
        tally->covered += whole->depth[i] > 0;
        tally->ties += same_depth && !same_id;
        if (same_depth || (same_id && !exact))
            continue;
        DifferingPixels *strays = !exact && (shows_cut_out(&loaded->layout, culled, i) ||
                                             shows_cut_out(&loaded->layout, whole, i))
                                      ? &cut_out
                                      : &solid;
        if (strays->count++ == 0)
            strays->first = i;
    }
    tally->pixels += pixels;
    tally->strays += solid.count + cut_out.count;
    const DifferingPixels *worst = too_many(&solid, pixels) ? &solid : &cut_out;
    if (!too_many(worst, pixels))
        return true;
    const View view = frame_view(loaded->renderer, settings, viewpoint);
    return explain(loaded, &view.gpu, culled, whole, worst->first, worst->count, error);
}

bool check_picture(LoadedScene *loaded, const Settings *settings, const Viewpoint *viewpoint,
                   PictureTally *tally, Error *error)
{
    Settings exact = *settings;
    exact.cull &= ~(uint32_t)CULL_DISTANCE;
    exact.lod_error = 0;
    exact.show = SHOW_IDS;
    exact.shadows = false;

    Picture culled = {0}, whole = {0};
    const bool ok =
        loaded_scene_draw(loaded, &exact, viewpoint, error) && take(loaded, &culled, error) &&
        draw_unculled(loaded->renderer, &exact, viewpoint, error) && take(loaded, &whole, error) &&
        compare(loaded, &exact, viewpoint, &culled, &whole, tally, error);
    tally->objects += layout_shown_objects(&loaded->layout);
    tally->outside_frustum += culled.report.outside_frustum;
    tally->occluded += culled.report.occluded;
    tally->triangles += scene_triangle_count(loaded->layout.scene);
    tally->drawn_triangles += culled.report.drawn_triangles;
    free(culled.ids.pixels);
    free(culled.depth);
    free(whole.ids.pixels);
    free(whole.depth);
    return ok;
}
