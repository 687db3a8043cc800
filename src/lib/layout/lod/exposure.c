#include "lib/layout/lod/exposure.h"

#include <stdatomic.h>

#include "base/parallel.h"
#include "lib/layout/lod/raster.h"

enum { VIEWS = 48, SIDE = 192 };

typedef struct {
    const LodSource *source;
    const Patch *patch;
    _Atomic uint32_t *hits; // per triangle
} Count;

static void count_hits(void *context, uint32_t index)
{
    const Count *count = context;
    const TestView view = test_view(count->source, index);
    const Grid grid = {{{-1, -1}}, 2.0f / SIDE, SIDE, SIDE};
    Figure figure = figure_of_patch(count->source, count->patch, &view);
    Raster raster = raster_create(SIDE * SIDE);
    raster_draw_heights(&raster, &grid, &figure, figure.visible, NULL);
    for (uint32_t i = 0; i < SIDE * SIDE; i++)
        if (raster.heights[i] > -INFINITY)
            count->hits[raster.triangles[i]]++;
    raster_free(&raster);
    figure_free(&figure);
}

float *exposed_areas(const LodSource *source, const Patch *patch)
{
    const uint32_t triangles = patch_triangle_count(patch);
    Count count = {source, patch, allocate(triangles, sizeof *count.hits)};
    parallel_for(VIEWS, count_hits, &count);
    float *areas = allocate(triangles, sizeof *areas);
    // A convex solid covers a quarter of its area, on average.
    const float area_per_hit = 4 * (2.0f / SIDE) * (2.0f / SIDE) / VIEWS;
    for (uint32_t i = 0; i < triangles; i++) {
        const Paint *paint = source_paint(source, patch->sources[patch->indices[(size_t)3 * i]]);
        areas[i] = paint_is_solid(paint) ? area_per_hit * (float)count.hits[i]
                                         : triangle_area(patch_triangle(source, patch, i));
    }
    free((void *)count.hits);
    return areas;
}
