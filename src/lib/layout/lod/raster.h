// A small software rasteriser, for the pictures that levels of detail are judged by. Views are
// orthographic. View space is unit space turned so that the viewer looks down -z.
#pragma once

#include "lib/layout/lod/patch.h"

typedef struct {
    vec3s axes[3]; // of view space, in unit space
    // Towards three suns, in view space. Each lights one colour channel, so that one picture shows
    // how a normal has changed in any direction.
    vec3s lights[3];
    uint32_t pose;
} TestView;

// The first six are along the axes. Any number of the others spread evenly over all directions.
TestView test_view(const LodSource *source, uint32_t index);

typedef struct {
    vec4s normal; // in view space
    vec4s color;  // linear
    vec2s uv;     // of the base colour map
    const Paint *paint;
} VertexShading;

// A triangle and its rectangle in the picture.
typedef struct {
    vec2s low, high;
    uint32_t triangle : 31, is_solid : 1;
} Splat;

typedef struct {
    Splat *items; // from malloc
    uint32_t count;
} Splats;

// Triangles as one view sees them.
typedef struct {
    const TestView *view;
    vec3s *places;           // per vertex, in view space
    VertexShading *shading;  // per vertex, or NULL if only its heights are drawn
    const uint32_t *indices; // NULL if each triangle has three vertices of its own
    Splats visible;
    bool is_solid; // all of it
} Figure;

Figure figure_of_patch(const LodSource *source, const Patch *patch, const TestView *view);
// `runs` is an stb_ds array of items of the source's layer tree.
Figure figure_of_layers(const LodSource *source, const uint32_t *runs, const TestView *view);
void figure_free(Figure *figure);

// A grid of samples. The first lies half a spacing from the corner.
typedef struct {
    vec2s corner;
    float spacing;
    uint32_t width, height;
} Grid;

Splats splats_within(Splats splats, const Grid *grid);

typedef struct {
    vec4s *colors;  // about as the screen shows them, multiplied by their alpha
    float *heights; // z, or -infinity where nothing was drawn
    uint32_t *triangles;
} Raster;

Raster raster_create(uint32_t samples);
void raster_free(Raster *raster);

// The grid's width must be a multiple of 4.
void raster_draw(Raster *raster, const Grid *grid, const Figure *figure, Splats splats);

// Only heights and triangles, of what is solid and lies below `ceilings`: one z per sample, or
// NULL.
void raster_draw_heights(Raster *raster, const Grid *grid, const Figure *figure, Splats splats,
                         const float *ceilings);

// How such a figure's triangle would look in this linear colour. The alpha stays as it is.
vec4s raster_shade(const Grid *grid, const Figure *figure, uint32_t triangle, vec4s color);
