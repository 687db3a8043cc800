#include "lib/layout/lod/measure.h"

#include "lib/layout/lod/raster.h"
#include "lib/layout/lod/standard.h"

static const float NOISE_SIGMAS = 1.25f;
static const float MOST_DILUTION = 32; // how much more a small part of a model may change

// Looking twice as closely makes a thin fault twice as plain. Under this share of the tolerance, a
// change is not looked at more closely.
static const float HARMLESS = 0.2f;

// What is behind the mesh is not known, so both of these are tried.
static const float DARK = 0.33f, LIGHT = 0.82f;

enum { MAX_DEPTH = 8 }; // how often a view may be halved for a closer look

// What is known of one level so far. Sums are over whole pictures, and means over the views.
typedef struct {
    float error;             // in unit space
    float bias, squares;     // the summed change, and the summed squares of its contrast
    float coverage;          // the change of the area covered
    float worst[MOST_VIEWS]; // the change of the worst small block, as a share of the tolerance
} Finding;

// Figures and their splats are in this order, followed by the levels.
enum { ORIGINAL, LAYERS, FIRST_LEVEL, MAX_FIGURES = FIRST_LEVEL + MAX_MEASURED };

typedef struct {
    const LodSource *source;
    const Patch *patch;
    const Simplified *levels;
    uint32_t count;
    Standard standard;
    uint32_t *near_layers;  // runs of them
    float covered, spacing; // of the whole pictures
    Finding findings[MAX_MEASURED];

    Figure figures[MAX_FIGURES]; // of the current view
    Raster original, layers, level;
    float ceilings[MAX_SAMPLES];
    bool has_layers;
} Comparison;

// The largest change of a channel, over either background. `change` is multiplied by its alpha.
static inline float contrast_of(vec4s change)
{
    const float low = glm_min(glm_min(change.x, change.y), change.z),
                high = glm_max(glm_max(change.x, change.y), change.z);
    const float dark = DARK * change.w, light = LIGHT * change.w;
    return glm_max(high - MIN(dark, light), MAX(dark, light) - low);
}

// The change where the level has passed through another object's surface. That surface has levels
// too, which may come as far the other way, so the level's movement counts twice.
static vec4s layer_change(const Comparison *c, const Grid *grid, uint32_t sample)
{
    const float before = c->original.heights[sample], layer = c->layers.heights[sample];
    const float movement = c->level.heights[sample] - before;
    const bool was_above = before > layer, is_above = before + 2 * movement > layer;
    if (was_above == is_above || !(fabsf(movement) > 1e-5f) || isinf(movement))
        return glms_vec4_zero();
    const uint32_t triangle = c->layers.triangles[sample];
    const vec4s *colors = &c->source->setting->layers
                               .colors[(size_t)c->near_layers[triangle / LAYER_RUN] * LAYER_RUN];
    const vec4s own = c->original.colors[sample];
    const vec4s other =
        raster_shade(grid, &c->figures[LAYERS], triangle, colors[triangle % LAYER_RUN]);
    vec4s change = glms_vec4_sub(own, glms_vec4_scale(other, own.w));
    change.w = 0;
    return glms_vec4_scale(change, is_above ? other.w : -other.w);
}

// Sums of the change from the grid's corner up to each corner of a cell.
typedef struct {
    vec4s sums[2 * MAX_CELLS + 2];
    uint32_t width, height; // in cells
    float squares;
} Changes;

static void sum_changes(const Comparison *c, const Grid *grid, Changes *changes)
{
    const uint32_t width = grid->width / CELL, height = grid->height / CELL, stride = width + 1;
    *changes = (Changes){.width = width, .height = height};
    float squares = 0;
    for (uint32_t y = 0; y < height; y++) {
        vec4s row = glms_vec4_zero();
        for (uint32_t x = 0; x < width; x++) {
            for (uint32_t i = 0; i < CELL * CELL; i++) {
                const uint32_t sample = (y * CELL + i / CELL) * grid->width + x * CELL + i % CELL;
                const vec4s before = c->original.colors[sample], after = c->level.colors[sample];
                vec4s change = glms_vec4_sub(after, before);
                if (c->has_layers && c->layers.heights[sample] > -INFINITY)
                    change = glms_vec4_add(change, layer_change(c, grid, sample));
                row = glms_vec4_add(row, change);
                const float contrast = contrast_of(change);
                squares += contrast * contrast;
            }
            changes->sums[(y + 1) * stride + x + 1] =
                glms_vec4_add(changes->sums[y * stride + x + 1], row);
        }
    }
    changes->squares = squares;
}

// The largest change of any square of this many cells a side.
static float worst_block(const Changes *changes, uint32_t cells)
{
    const uint32_t width = MIN(cells, changes->width), height = MIN(cells, changes->height);
    const size_t stride = changes->width + 1;
    float worst = 0;
    for (uint32_t y = 0; y + height <= changes->height; y++) {
        const vec4s *low = &changes->sums[y * stride], *high = low + height * stride;
        for (uint32_t x = 0; x + width <= changes->width; x++)
            worst =
                glm_max(worst, contrast_of(glms_vec4_sub(glms_vec4_add(low[x], high[x + width]),
                                                         glms_vec4_add(low[x + width], high[x]))));
    }
    return worst / (float)(cells * cells * CELL * CELL);
}

// A square of the picture is a block when a pixel is a twelfth of its side. If it changes too
// much, the pixels must be larger than that. Returns the change of the worst of the smallest
// squares, as a share of the tolerance.
static float judge_blocks(const Changes *changes, float spacing, uint32_t most_cells,
                          float tolerance, float *error)
{
    float smallest = 0;
    for (uint32_t cells = BLOCK / CELL; cells <= most_cells; cells += MAX(cells / 4, 1)) {
        const float pixel = spacing * (float)(cells * CELL) / BLOCK, next_size = 1.3f;
        if (next_size * pixel <= *error)
            continue;
        const float excess = worst_block(changes, cells) / tolerance;
        smallest = cells == BLOCK / CELL ? excess : smallest;
        if (excess > 1)
            *error = glm_max(*error, pixel * MIN(excess, next_size));
    }
    return smallest;
}

static void draw_original(Comparison *c, const Grid *grid, Splats original, Splats layers)
{
    raster_draw(&c->original, grid, &c->figures[ORIGINAL], original);
    c->has_layers = layers.count > 0;
    if (!c->has_layers)
        return;
    for (uint32_t i = 0; i < grid->width * grid->height; i++) // what lies well above is no layer
        c->ceilings[i] = c->original.heights[i] + 3 * grid->spacing;
    raster_draw_heights(&c->layers, grid, &c->figures[LAYERS], layers, c->ceilings);
}

// For a grid that gets no closer look. If a level changes it although nothing has moved as far as
// a sample, the change is one of shading, and smaller blocks would show it more plainly.
static void suspect_shading(Comparison *c, uint32_t level, float worst, const Grid *grid)
{
    Finding *finding = &c->findings[level];
    const float moved = c->levels[level].deviation / grid->spacing;
    const float by_chance =
        0.05f + 2 * moved; // from samples that fall on the other side of an edge
    if (c->standard.has_large_triangles && moved < 1.0f / 8 && worst > by_chance)
        finding->error = glm_max(finding->error, MIN(worst, 1) * grid->spacing);
}

static void compare_whole(Comparison *c, const Grid *grid, uint32_t view)
{
    const float weight = grid->spacing * grid->spacing / (float)c->standard.view_count;
    draw_original(c, grid, c->figures[ORIGINAL].visible, c->figures[LAYERS].visible);
    for (uint32_t i = 0; i < grid->width * grid->height; i++)
        c->covered += c->original.colors[i].w * weight;
    c->spacing += grid->spacing / (float)c->standard.view_count;
    for (uint32_t i = 0; i < c->count; i++) {
        Finding *finding = &c->findings[i];
        const Figure *figure = &c->figures[FIRST_LEVEL + i];
        if (!figure->places)
            continue;
        Changes changes;
        raster_draw(&c->level, grid, figure, figure->visible);
        sum_changes(c, grid, &changes);
        finding->worst[view] =
            judge_blocks(&changes, grid->spacing, 2 * MAX(changes.width, changes.height),
                         c->standard.block, &finding->error);
        if (c->figures[ORIGINAL].visible.count < c->standard.dense_grid)
            suspect_shading(c, i, finding->worst[view], grid);
        const vec4s total = changes.sums[(changes.width + 1) * (changes.height + 1) - 1];
        finding->bias += weight * contrast_of(total);
        finding->coverage += weight * total.w;
        finding->squares += weight * changes.squares;
    }
}

static bool needs_closer_look(const Finding *finding, float worst, const Grid *grid)
{
    return finding->error < 0.8f * grid->spacing && worst > HARMLESS;
}

// Looks closer wherever there are many triangles. `splats` are those within the grid, or empty for
// a level that needs no closer look.
static void compare_quarters(Comparison *c, const Grid *grid, const Splats *splats, uint32_t depth)
{
    for (uint32_t quarter = 0; quarter < 4; quarter++) {
        Grid part = *grid;
        part.spacing /= 2;
        part.corner.x += (float)(quarter % 2 * grid->width) * part.spacing;
        part.corner.y += (float)(quarter < 2 ? 0 : grid->height) * part.spacing;
        Splats within[MAX_FIGURES] = {splats_within(splats[ORIGINAL], &part)};
        bool closer = false;
        for (uint32_t i = c->count, drawn = 0; i-- > 0 && within[ORIGINAL].count > 0;) {
            Finding *finding = &c->findings[i];
            if (!splats[FIRST_LEVEL + i].items || !needs_closer_look(finding, 1, grid))
                continue;
            if (drawn++ == 0) {
                within[LAYERS] = splats_within(splats[LAYERS], &part);
                draw_original(c, &part, within[ORIGINAL], within[LAYERS]);
            }
            const Splats level = splats_within(splats[FIRST_LEVEL + i], &part);
            Changes changes;
            raster_draw(&c->level, &part, &c->figures[FIRST_LEVEL + i], level);
            sum_changes(c, &part, &changes);
            // The grid above has judged the larger blocks.
            const float worst = judge_blocks(&changes, part.spacing, 2 * BLOCK / CELL - 1,
                                             c->standard.block, &finding->error);
            if (within[ORIGINAL].count < c->standard.dense_grid)
                suspect_shading(c, i, worst, &part);
            within[FIRST_LEVEL + i] = level;
            if (!needs_closer_look(finding, worst, &part)) {
                free(level.items);
                within[FIRST_LEVEL + i] = (Splats){0};
            }
            closer |= within[FIRST_LEVEL + i].items != NULL;
            if (worst > 0 && worst <= HARMLESS) // and finer levels differ less still
                break;
        }
        if (closer && within[ORIGINAL].count >= c->standard.dense_grid && depth < MAX_DEPTH)
            compare_quarters(c, &part, within, depth + 1);
        for (uint32_t i = 0; i < FIRST_LEVEL + c->count; i++)
            free(within[i].items);
    }
}

// Over the figure, and a margin for levels that grow.
static Grid grid_around(const Figure *figure, const Patch *patch, uint32_t cells)
{
    Box box = box_empty();
    for (uint32_t i = 0; i < count_of(patch->vertices); i++)
        box = box_with(box, figure->places[i]);
    const vec3s size = glms_vec3_adds(glms_vec3_scale(box_extent(box), 2.15f), 1e-6f);
    const float longest = MAX(size.x, size.y), aspect = longest / MIN(size.x, size.y);
    const float across = roundf(sqrtf((float)cells / aspect));
    const uint32_t fewest = BLOCK / CELL;
    const uint32_t short_cells = across > (float)fewest ? (uint32_t)across : fewest;
    const uint32_t long_cells = cells / short_cells;
    Grid grid = {.width = CELL * (size.x < size.y ? short_cells : long_cells),
                 .height = CELL * (size.x < size.y ? long_cells : short_cells)};
    grid.spacing = glm_max(size.x / (float)grid.width, size.y / (float)grid.height);
    grid.corner = (vec2s){{box_center(box).x - grid.spacing * (float)grid.width / 2,
                           box_center(box).y - grid.spacing * (float)grid.height / 2}};
    return grid;
}

static void compare_from(Comparison *c, uint32_t index, bool closely)
{
    const TestView view = test_view(c->source, index);
    c->figures[ORIGINAL] = figure_of_patch(c->source, c->patch, &view);
    const Grid grid = grid_around(&c->figures[ORIGINAL], c->patch, c->standard.cells);
    const bool drawable =
        isfinite(grid.spacing) &&
        (!closely || c->figures[ORIGINAL].visible.count >= c->standard.dense_grid);
    bool needed = false;
    for (uint32_t i = 0; i < c->count; i++) {
        const Finding *finding = &c->findings[i];
        const bool wanted = drawable && isfinite(finding->error) &&
                            (!closely || needs_closer_look(finding, finding->worst[index], &grid));
        c->figures[FIRST_LEVEL + i] =
            wanted ? figure_of_patch(c->source, &c->levels[i].patch, &view) : (Figure){0};
        needed |= wanted;
    }
    // The layers were found in the rest pose.
    c->figures[LAYERS] =
        figure_of_layers(c->source, needed && view.pose == 0 ? c->near_layers : NULL, &view);

    Splats splats[MAX_FIGURES] = {0};
    for (uint32_t i = 0; i < FIRST_LEVEL + c->count; i++)
        splats[i] = c->figures[i].visible;
    if (needed && closely)
        compare_quarters(c, &grid, splats, 1);
    else if (needed)
        compare_whole(c, &grid, index);
    for (uint32_t i = 0; i < FIRST_LEVEL + c->count; i++)
        figure_free(&c->figures[i]);
}

// The area of picture that a far copy of the patch has to itself.
static float crowd_area(const Comparison *c, float surface_area)
{
    const LodSource *source = c->source;
    const float share = source->setting->share_of_model / (source->radius * source->radius);
    const float granted = source->area > 0 ? share * surface_area / source->area : 0;
    return glm_clamp(granted, c->covered, MOST_DILUTION * c->covered);
}

// A block full of tiny copies changes by their mean change. It also varies by chance, since each
// pixel sees one random place on a copy.
static bool shows_in_a_crowd(const Standard *standard, const Finding *finding, float area,
                             float leeway)
{
    const float allowance = leeway * standard->allowance;
    const float noise = NOISE_SIGMAS * sqrtf(finding->squares / area) / BLOCK;
    return area > 0 && !(finding->bias / area / allowance + noise <= standard->crowd &&
                         fabsf(finding->coverage) / area <= allowance * COVERAGE_TOLERANCE);
}

void measure_levels(const LodSource *source, const Patch *original, const Simplified *levels,
                    uint32_t count, bool whole_mesh, float *errors)
{
    Box box = box_empty();
    float surface_area = 0;
    for (uint32_t i = 0; i < patch_triangle_count(original); i++) {
        const Triangle triangle = patch_triangle(source, original, i);
        box = box_union(box, triangle_box(triangle));
        surface_area += triangle_area(triangle);
    }
    Comparison *c = allocate(1, sizeof *c);
    c->source = source;
    c->patch = original;
    c->levels = levels;
    c->count = count;
    c->original = raster_create(MAX_SAMPLES);
    c->layers = raster_create(MAX_SAMPLES);
    c->level = raster_create(MAX_SAMPLES);
    c->standard = standard_for(source->setting, patch_triangle_count(original), whole_mesh);
    box_tree_find(&source->layer_tree, box_grown(box, 0.1f * glms_vec3_norm(box_extent(box))),
                  &c->near_layers);
    for (uint32_t i = 0; i < count; i++)
        c->findings[i].error =
            MAX(c->standard.least_share * levels[i].deviation, least_error(source));
    for (uint32_t view = 0; view < c->standard.view_count; view++) {
        compare_from(c, view, false);
        // What is hopeless after a few views is not drawn again.
        for (uint32_t i = 0; view >= 2 && i < count; i++)
            if (shows_in_a_crowd(&c->standard, &c->findings[i], crowd_area(c, surface_area), 2.5f))
                c->findings[i].error = INFINITY;
    }

    const float area = crowd_area(c, surface_area);
    for (uint32_t i = 0; i < count; i++) {
        Finding *finding = &c->findings[i];
        finding->error =
            glm_max(finding->error, glm_min(UNSEEN_DEVIATION * levels[i].deviation, c->spacing));
        if (shows_in_a_crowd(&c->standard, finding, area, 1))
            finding->error = INFINITY;
    }
    for (uint32_t view = 0;
         view < VIEWS && patch_triangle_count(original) >= c->standard.dense_grid; view++)
        compare_from(c, view, true);
    for (uint32_t i = 0; i < count; i++)
        errors[i] = c->findings[i].error * source->radius;
    arrfree(c->near_layers);
    raster_free(&c->original);
    raster_free(&c->layers);
    raster_free(&c->level);
    free(c);
}
