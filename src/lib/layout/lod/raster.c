#include "lib/layout/lod/raster.h"

#include <string.h>

static const Paint PLAIN = {
    .material = {.base_color = {1, 1, 1, 1}, .roughness = 1, .double_sided = true}};

// Gaps and layers tend to line up with the axes. The others go in steps of the golden angle.
static vec3s direction_of(uint32_t view)
{
    vec3s axis = glms_vec3_zero();
    axis.raw[view % 3] = view < 3 ? 1 : -1;
    const float turn = 2.39996f * (float)view, y = 0.95f - 1.9f * fmodf(0.7549f * (float)view, 1);
    return view < 6 ? axis : v3(sqrtf(1 - y * y) * cosf(turn), y, sqrtf(1 - y * y) * sinf(turn));
}

TestView test_view(const LodSource *source, uint32_t index)
{
    const vec3s z = direction_of(index);
    const vec3s level = glms_vec3_crossn(fabsf(z.y) < 0.9f ? v3(0, 1, 0) : v3(0, 0, 1), z);
    const vec3s x = glms_vec3_rotate(level, 0.11f, z); // so that no row of samples follows an edge
    TestView view = {.axes = {x, glms_vec3_cross(z, x), z},
                     .pose = index % 3 == 0 ? 0 : (index - index / 3) % source->pose_count};
    for (uint32_t i = 0; i < 3; i++) {
        const float turn = 2.4f * (float)index + 2.1f * (float)i,
                    height = 0.1f + 0.3f * (float)((index + i) % 3);
        const float across = sqrtf(1 - height * height);
        view.lights[i] = v3(across * cosf(turn), across * sinf(turn), height);
    }
    return view;
}

static uint32_t vertex_of(const Figure *figure, uint32_t triangle, uint32_t corner)
{
    const uint32_t index = 3 * triangle + corner;
    return figure->indices ? figure->indices[index] : index;
}

static float cross_2d(float ax, float ay, float bx, float by)
{
    return ax * by - ay * bx;
}

static inline vec3s turned(const TestView *view, vec3s v)
{
    return v3(glms_vec3_dot(view->axes[0], v), glms_vec3_dot(view->axes[1], v),
              glms_vec3_dot(view->axes[2], v));
}

static void list_visible(Figure *figure, uint32_t count)
{
    Splats *visible = &figure->visible;
    visible->items = reallocate(NULL, (count + 1) * sizeof *visible->items);
    figure->is_solid = true;
    for (uint32_t i = 0; i < count; i++) {
        const vec3s a = figure->places[vertex_of(figure, i, 0)],
                    b = figure->places[vertex_of(figure, i, 1)],
                    c = figure->places[vertex_of(figure, i, 2)];
        const float area = cross_2d(b.x - a.x, b.y - a.y, c.x - a.x, c.y - a.y);
        const Paint *paint =
            figure->shading ? figure->shading[vertex_of(figure, i, 0)].paint : &PLAIN;
        figure->is_solid &= paint_is_solid(paint);
        visible->items[visible->count] =
            (Splat){{{MIN(MIN(a.x, b.x), c.x), MIN(MIN(a.y, b.y), c.y)}},
                    {{MAX(MAX(a.x, b.x), c.x), MAX(MAX(a.y, b.y), c.y)}},
                    i & INT32_MAX,
                    paint_is_solid(paint)};
        visible->count += (paint->material.double_sided ? fabsf(area) : area) > 0;
    }
}

Figure figure_of_patch(const LodSource *source, const Patch *patch, const TestView *view)
{
    const uint32_t count = count_of(patch->vertices);
    Figure figure = {view,
                     reallocate(NULL, count * sizeof(vec3s)),
                     reallocate(NULL, count * sizeof(VertexShading)),
                     patch->indices,
                     {0},
                     false};
    for (uint32_t i = 0; i < count; i++) {
        const Vertex *vertex = &patch->vertices[i];
        const uint16_t *color = vertex->color;
        const Paint *paint = source_paint(source, patch->sources[i]);
        vec4s tint;
        memcpy(&tint, paint->material.base_color, sizeof tint);
        tint = glms_vec4_scale(tint, 1.0f / COLOR_ONE);
        vec3s normal = vertex->normal;
        if (source->placements)
            normal = transform_direction(
                &source->placements[(size_t)patch->sources[i] * source->pose_count + view->pose],
                glms_vec3_scale(normal, source->confines.radius));
        normal = turned(view, normal);
        figure.places[i] = turned(view, patch_place(source, patch, view->pose, i));
        figure.shading[i] =
            (VertexShading){{{normal.x, normal.y, normal.z, 0}},
                            glms_vec4_mul(tint, (vec4s){{color[0], color[1], color[2], color[3]}}),
                            paint->thumbnail ? paint_uv(paint, vertex->uv) : vertex->uv[0],
                            paint};
    }
    list_visible(&figure, patch_triangle_count(patch));
    return figure;
}

Figure figure_of_layers(const LodSource *source, const uint32_t *runs, const TestView *view)
{
    const uint32_t length = 3 * LAYER_RUN, count = length * count_of(runs);
    Figure figure = {.view = view, .places = reallocate(NULL, (count + 1) * sizeof(vec3s))};
    const uint32_t last = count_of(source->setting->layers.corners) - 1; // it fills up its run
    for (uint32_t run = 0; run < count_of(runs); run++)
        for (uint32_t i = 0; i < length; i++)
            figure.places[run * length + i] =
                turned(view, source->layer_corners[MIN(runs[run] * length + i, last)]);
    list_visible(&figure, count / 3);
    return figure;
}

void figure_free(Figure *figure)
{
    free(figure->places);
    free(figure->shading);
    free(figure->visible.items);
}

Splats splats_within(Splats splats, const Grid *grid)
{
    const vec2s low = grid->corner;
    const vec2s high = {
        {low.x + grid->spacing * (float)grid->width, low.y + grid->spacing * (float)grid->height}};
    Splats within = {reallocate(NULL, (splats.count + 1) * sizeof *splats.items), 0};
    for (const Splat *splat = splats.items; splat < splats.items + splats.count; splat++) {
        within.items[within.count] = *splat;
        within.count += (uint32_t)((splat->low.x < high.x) & (splat->high.x > low.x) &
                                   (splat->low.y < high.y) & (splat->high.y > low.y));
    }
    return within;
}

// Four numbers at once, which the compiler keeps in one register.
typedef float Floats __attribute__((vector_size(16), aligned(4), may_alias));
typedef int32_t Mask __attribute__((vector_size(16), aligned(4), may_alias));

static Floats floats_of(const vec4s *v)
{
    return *(const Floats *)v->raw;
}

// A triangle on a grid. The weights of its second and third corners are linear in a sample's column
// and row.
typedef struct {
    const vec3s *a, *b, *c;
    float weights[2][3];
    float samples; // its area, negative from behind
} Face;

static inline Face face_of(const Figure *figure, const Grid *grid, uint32_t triangle)
{
    const vec3s *a = &figure->places[vertex_of(figure, triangle, 0)],
                *b = &figure->places[vertex_of(figure, triangle, 1)],
                *c = &figure->places[vertex_of(figure, triangle, 2)];
    const float scale = 1 / grid->spacing;
    const float ux = (b->x - a->x) * scale, uy = (b->y - a->y) * scale;
    const float vx = (c->x - a->x) * scale, vy = (c->y - a->y) * scale;
    const float x = (grid->corner.x - a->x) * scale + 0.5f;
    const float y = (grid->corner.y - a->y) * scale + 0.5f;
    const float area = cross_2d(ux, uy, vx, vy), per_area = 1 / area;
    return (Face){a,
                  b,
                  c,
                  {{vy * per_area, -vx * per_area, cross_2d(x, y, vx, vy) * per_area},
                   {-uy * per_area, ux * per_area, cross_2d(ux, uy, x, y) * per_area}},
                  area / 2};
}

static vec4s texel_at(const Paint *paint, const Face *face, const VertexShading *shading[3],
                      float b, float c)
{
    const vec2s start = shading[0]->uv;
    const vec2s u = glms_vec2_sub(shading[1]->uv, start), v = glms_vec2_sub(shading[2]->uv, start);
    const float texels = fabsf(cross_2d(u.x, u.y, v.x, v.y)) * THUMBNAIL_SIDE * THUMBNAIL_SIDE / 2;
    uint32_t level = 0;
    while (level < THUMBNAIL_BITS && texels > fabsf(face->samples) * (float)(1 << 2 * level))
        level++;
    const vec2s uv = {{start.x + b * u.x + c * v.x, start.y + b * u.y + c * v.y}};
    return paint_texel(paint, uv, level);
}

static const Floats DIELECTRIC = {0.04f, 0.04f, 0.04f}; // the share that it mirrors, head on

// A GGX highlight, and the sky's reflection at grazing angles. A very small highlight is widened,
// or the few samples that hit it would decide everything.
static inline Floats gloss(Floats head_on, float roughness, Floats facing, float towards_viewer,
                           Floats suns_z)
{
    const float alpha = MAX(roughness * roughness, 0.15f), grazing = 1 - fabsf(towards_viewer);
    const Floats height = facing + towards_viewer, length_squared = 2 + 2 * suns_z;
    const Floats lobe = alpha / (1.001f + height * height / length_squared * (alpha * alpha - 1));
    const Floats highlight =
        head_on * (Floats)((facing > 0) & (Mask)facing) * lobe * lobe / length_squared;
    return highlight + 0.3f * (1 - roughness) * (0.04f + grazing * grazing * grazing * grazing);
}

// A sun and a sky like the renderer's, and a square root for the screen's gamma.
__attribute__((always_inline)) static inline vec4s shade(const Figure *figure, const Face *face,
                                                         const VertexShading *shading[3],
                                                         float column, float row)
{
    const Material *material = &shading[0]->paint->material;
    const float b = face->weights[0][0] * column + face->weights[0][1] * row + face->weights[0][2];
    const float c = face->weights[1][0] * column + face->weights[1][1] * row + face->weights[1][2];
    const float a = 1 - b - c;
    Floats albedo = a * floats_of(&shading[0]->color) + b * floats_of(&shading[1]->color) +
                    c * floats_of(&shading[2]->color);
    if (shading[0]->paint->thumbnail) {
        const vec4s texel = texel_at(shading[0]->paint, face, shading, b, c);
        albedo *= floats_of(&texel) * (Floats){texel.x, texel.y, texel.z, 1};
    }
    if (material->alpha_mode != ALPHA_OPAQUE && albedo[3] < 0.02f)
        return glms_vec4_zero();

    Floats normal = a * floats_of(&shading[0]->normal) + b * floats_of(&shading[1]->normal) +
                    c * floats_of(&shading[2]->normal);
    float length_squared = normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2];
    if (length_squared == 0) { // flat shading
        const vec3s flat =
            glms_vec3_cross(glms_vec3_sub(*face->b, *face->a), glms_vec3_sub(*face->c, *face->a));
        normal = (Floats){flat.x, flat.y, flat.z, 0};
        length_squared = glms_vec3_norm2(flat) + FLT_MIN;
    }
    normal *= copysignf(1 / sqrtf(length_squared), face->samples);
    const vec3s *suns = figure->view->lights;
    const Floats suns_z = {suns[0].z, suns[1].z, suns[2].z};
    const Floats facing = normal[0] * (Floats){suns[0].x, suns[1].x, suns[2].x} +
                          normal[1] * (Floats){suns[0].y, suns[1].y, suns[2].y} +
                          normal[2] * suns_z;
    const Floats matt = 0.25f + 0.1f * facing + 0.7f * (Floats)((facing > 0) & (Mask)facing);
    const Floats mirrored = 0.45f + 0.35f * (2 * normal[2] * facing - suns_z);
    Floats light = {1, 1, 1};
    if (!material->unlit)
        light = matt + material->metallic * (mirrored - matt);

    Floats radiance = albedo * light +
                      (Floats){material->emissive[0], material->emissive[1], material->emissive[2]};
    if (material->roughness < 0.8f && !material->unlit)
        radiance += gloss(DIELECTRIC + material->metallic * (albedo - DIELECTRIC),
                          material->roughness, facing, normal[2], suns_z);
    if (material->clearcoat > 0 && !material->unlit)
        radiance += material->clearcoat *
                    gloss(DIELECTRIC, material->clearcoat_roughness, facing, normal[2], suns_z);
    vec4s shown;
    *(Floats *)shown.raw = radiance;
    shown = glms_vec4_sqrt(glms_vec4_clamp(shown, 0, 1));
    shown.w = (material->alpha_mode == ALPHA_OPAQUE ? 1 : albedo[3]) *
              (1 - 0.7f * material->transmission);
    return shown;
}

static inline void find_shading(const Figure *figure, uint32_t triangle,
                                const VertexShading *shading[3])
{
    for (uint32_t i = 0; i < 3; i++)
        shading[i] = &figure->shading[vertex_of(figure, triangle, i)];
}

// What can be seen through is put over or under all that is there, as its height says.
static void blend(Raster *raster, uint32_t sample, vec4s color, float height)
{
    const float alpha = glm_clamp_zo(color.w);
    color.w = 1;
    vec4s *there = &raster->colors[sample];
    if (height > raster->heights[sample]) {
        *there = glms_vec4_lerp(*there, color, alpha);
        raster->heights[sample] = alpha > 0.25f ? height : raster->heights[sample];
    } else {
        *there = glms_vec4_add(*there, glms_vec4_scale(color, alpha * (1 - there->w)));
    }
}

typedef enum { NEAREST, NEAREST_BELOW, BLENDED } Mode;

// Inlined, so that each mode gets a loop of its own.
__attribute__((always_inline)) static inline void draw_triangle(Raster *raster, const Grid *grid,
                                                                const Figure *figure,
                                                                uint32_t triangle, Mask range,
                                                                Mode mode, const float *ceilings)
{
    const Face face = face_of(figure, grid, triangle);
    const float z = face.a->z, to_b = face.b->z - z, to_c = face.c->z - z;
    const VertexShading *shading[3] = {0};
    if (mode == BLENDED)
        find_shading(figure, triangle, shading);
    const int32_t width = (int32_t)grid->width;
    for (int32_t row = range[1]; row < range[3]; row++) {
        const float row_b = face.weights[0][1] * (float)row + face.weights[0][2];
        const float row_c = face.weights[1][1] * (float)row + face.weights[1][2];
        for (int32_t column = range[0] & ~3; column < range[2]; column += 4) {
            const Floats x = (Floats){0, 1, 2, 3} + (float)column;
            const Floats b = face.weights[0][0] * x + row_b, c = face.weights[1][0] * x + row_c;
            const Floats height = z + to_b * b + to_c * c;
            const uint32_t sample = (uint32_t)(row * width + column);
            Mask drawn = (b >= 0) & (c >= 0) & (b + c <= 1);
            for (uint32_t i = 0; mode == BLENDED && i < 4; i++)
                if (drawn[i] && (height[i] > raster->heights[sample + i] ||
                                 raster->colors[sample + i].w < 0.97f))
                    blend(raster, sample + i, shade(figure, &face, shading, x[i], (float)row),
                          height[i]);
            if (mode == BLENDED)
                continue;
            Floats *heights = (Floats *)&raster->heights[sample];
            Mask *triangles = (Mask *)&raster->triangles[sample];
            drawn &= height > *heights;
            if (mode == NEAREST_BELOW)
                drawn &= height <= *(const Floats *)&ceilings[sample];
            *heights = (Floats)((drawn & (Mask)height) | (~drawn & (Mask)*heights));
            *triangles = (drawn & (int32_t)triangle) | (~drawn & *triangles);
        }
    }
}

__attribute__((always_inline)) static inline void draw_splats(Raster *raster, const Grid *grid,
                                                              const Figure *figure, Splats splats,
                                                              Mode mode, const float *ceilings)
{
    for (uint32_t i = 0; mode != BLENDED && i < grid->width * grid->height; i += 4)
        *(Floats *)&raster->heights[i] = (Floats){-INFINITY, -INFINITY, -INFINITY, -INFINITY};
    const Floats corner = {grid->corner.x, grid->corner.y, grid->corner.x, grid->corner.y};
    const Floats size = {(float)grid->width, (float)grid->height, (float)grid->width,
                         (float)grid->height};
    const float scale = 1 / grid->spacing;
    for (const Splat *splat = splats.items; splat < splats.items + splats.count; splat++) {
        // The first column and row, and those after the last.
        const Floats edges =
            ((Floats){splat->low.x, splat->low.y, splat->high.x, splat->high.y} - corner) * scale +
            0.5f;
        const Mask beyond = edges > size;
        const Floats clamped =
            (Floats)((edges > 0) & ((beyond & (Mask)size) | (~beyond & (Mask)edges)));
        const Mask range = __builtin_convertvector(clamped, Mask);
        if ((range[0] < range[2]) & (range[1] < range[3]) & (splat->is_solid == (mode != BLENDED)))
            draw_triangle(raster, grid, figure, splat->triangle, range, mode, ceilings);
    }
}

Raster raster_create(uint32_t samples)
{
    return (Raster){reallocate(NULL, samples * sizeof(vec4s)),
                    reallocate(NULL, samples * sizeof(float)), allocate(samples, sizeof(uint32_t))};
}

void raster_free(Raster *raster)
{
    free(raster->colors);
    free(raster->heights);
    free(raster->triangles);
}

void raster_draw(Raster *raster, const Grid *grid, const Figure *figure, Splats splats)
{
    memset(raster->colors, 0, (size_t)grid->width * grid->height * sizeof *raster->colors);
    raster_draw_heights(raster, grid, figure, splats, NULL);
    Face face = {0};
    const VertexShading *shading[3] = {0};
    for (uint32_t row = 0, sample = 0, triangle = 0; row < grid->height; row++) {
        for (uint32_t column = 0; column < grid->width; column++, sample++) {
            if (raster->heights[sample] == -INFINITY)
                continue;
            if (!face.a || raster->triangles[sample] != triangle) {
                triangle = raster->triangles[sample];
                face = face_of(figure, grid, triangle);
                find_shading(figure, triangle, shading);
            }
            raster->colors[sample] = shade(figure, &face, shading, (float)column, (float)row);
        }
    }
    if (!figure->is_solid)
        draw_splats(raster, grid, figure, splats, BLENDED, NULL);
}

void raster_draw_heights(Raster *raster, const Grid *grid, const Figure *figure, Splats splats,
                         const float *ceilings)
{
    if (ceilings)
        draw_splats(raster, grid, figure, splats, NEAREST_BELOW, ceilings);
    else
        draw_splats(raster, grid, figure, splats, NEAREST, NULL);
}

vec4s raster_shade(const Grid *grid, const Figure *figure, uint32_t triangle, vec4s color)
{
    const VertexShading look = {.color = color, .paint = &PLAIN};
    const Face face = face_of(figure, grid, triangle);
    vec4s shown = shade(figure, &face, (const VertexShading *[]){&look, &look, &look}, 0, 0);
    shown.w = color.w;
    return shown;
}
