// Wooded hills round lakes. The land repeats every PERIOD tiles, so a forest of any size has the
// same few meshes.
#include "app/scene/builtin/forest/trees.h"
#include "app/scene/builtin/kit/paint.h"
#include "app/scene/builtin/kit/shapes.h"
#include "app/scene/builtin/kit/tiles.h"
#include "app/scene/builtin/kit/waypoints.h"
#include "app/scene/builtin/scenes.h"

// A tile of ground has 18 triangles: too few to be simplified, so neighbours always meet.
enum { CELL = 16, CELLS = 3, PITCH = CELL * CELLS, PERIOD = 32, TREES_ACROSS = 7 };

typedef struct {
    Scene *scene;
    TreeModels trees[SPECIES_COUNT];
    uint32_t soil, water, water_mesh;
    Tile tiles[PERIOD * PERIOD];
} Forest;

// With `features` hills to a period.
static float land_noise(float x, float z, uint32_t features, uint32_t seed)
{
    const float period = PITCH * PERIOD;
    x -= period * floorf(x / period);
    z -= period * floorf(z / period);
    return noise_at(x / period * (float)features, z / period * (float)features, features, seed);
}

// The water is at 0. A valley runs through the origin, for the camera to look along.
static float hill_height(float x, float z)
{
    const float turn = 2 * GLM_PIf / (PITCH * PERIOD);
    const float across =
        remainderf(x, PITCH * PERIOD) + 70 * sinf(2 * turn * remainderf(z, PITCH * PERIOD));
    const float valley_side = glm_smoothstep(0, 420, fabsf(remainderf(across, PITCH * PERIOD)));
    const float hills = 62 * land_noise(x, z, 4, 3) + 26 * land_noise(x, z, 9, 2);
    return -6 + valley_side * (115 + hills) + 7 * land_noise(x, z, 14, 5);
}

// On the triangles between the grid's points, which trees must stand on.
static float ground_height(float x, float z)
{
    const float left = CELL * floorf(x / CELL + 0.5f) - CELL / 2.0f,
                back = CELL * floorf(z / CELL + 0.5f) - CELL / 2.0f;
    const float u = (x - left) / CELL, v = (z - back) / CELL;
    const float corner = u > v ? hill_height(left + CELL, back) : hill_height(left, back + CELL);
    return (1 - fmaxf(u, v)) * hill_height(left, back) + fabsf(u - v) * corner +
           fminf(u, v) * hill_height(left + CELL, back + CELL);
}

// From 0 in a meadow to 1 under trees.
static float woodland(float x, float z, float height)
{
    return glm_smoothstep(-0.6f, -0.3f, land_noise(x, z, 12, 7)) * glm_smoothstep(1, 4, height);
}

static void add_ground(Forest *forest, Tile *tile, float center_x, float center_z)
{
    Shapes shapes = shapes_start();
    float lowest = INFINITY;
    for (uint32_t row = 0; row <= CELLS; row++)
        for (uint32_t column = 0; column <= CELLS; column++) {
            const vec2s local =
                v2((float)column * CELL - PITCH / 2.0f, (float)row * CELL - PITCH / 2.0f);
            const float x = center_x + local.x, z = center_z + local.y, height = hill_height(x, z);
            const vec3s normal = v3(hill_height(x - CELL, z) - hill_height(x + CELL, z), 2 * CELL,
                                    hill_height(x, z - CELL) - hill_height(x, z + CELL));
            const Rgb green = rgb_mix(0x94ac4c, 0x505c30, woodland(x, z, height));
            shapes.color = rgb_linear(rgb_mix(0xc8b88c, green, glm_smoothstep(-1, 2, height)));
            const uint32_t last = shapes_vertex(&shapes, v3(local.x, height, local.y), normal,
                                                v2((float)column, (float)row));
            lowest = fminf(lowest, height);
            if (row > 0 && column > 0) {
                shapes_triangle(&shapes, last - CELLS - 2, last - 1, last);
                shapes_triangle(&shapes, last - CELLS - 2, last, last - CELLS - 1);
            }
        }
    tile_add(tile, shapes_finish(&shapes, forest->scene, "ground"), forest->soil, v3(0, 0, 0), 0);
    if (lowest < 0)
        tile_add(tile, forest->water_mesh, forest->water, v3(0, 0, 0), 0)->casts_no_shadow = true;
}

// Conifers take the heights, and each species grows in stands.
static Species species_at(float x, float z, float height, Random *random)
{
    const float altitude = height + 50 * land_noise(x, z, 16, 8) + random_between(random, -45, 45);
    const float stand = 2 + 2.6f * land_noise(x, z, 20, 9) + random_between(random, -1.2f, 1.2f);
    return (Species)((altitude > 38 ? SPRUCE : OAK) + (int)(stand + 4) % 4);
}

static void add_trees(Forest *forest, Tile *tile, float center_x, float center_z, Random *random)
{
    const float spacing = (float)PITCH / TREES_ACROSS;
    for (int row = 0; row < TREES_ACROSS; row++)
        for (int column = 0; column < TREES_ACROSS; column++) {
            vec3s position;
            position.x =
                ((float)column + random_between(random, 0.1f, 0.9f)) * spacing - PITCH / 2.0f;
            position.z = ((float)row + random_between(random, 0.1f, 0.9f)) * spacing - PITCH / 2.0f;
            const float x = center_x + position.x, z = center_z + position.z;
            position.y = ground_height(x, z);
            if (random_between(random, 0, 1) >= 0.85f * woodland(x, z, position.y))
                continue;
            const TreeModels *models = &forest->trees[species_at(x, z, position.y, random)];
            const float scale = random_between(random, 0.7f, 1.25f);
            tile_add_scaled(tile, PICK(random, models->meshes), models->material, position, scale,
                            random);
        }
}

// Tiles are made when they are first asked for, so a small forest is quick.
static TileChoice choose_tile(void *context, int32_t x, int32_t z, Random *random)
{
    Forest *forest = context;
    const uint32_t column = (uint32_t)x % PERIOD, row = (uint32_t)z % PERIOD;
    Tile *tile = &forest->tiles[row * PERIOD + column];
    if (!tile->objects) {
        add_ground(forest, tile, (float)column * PITCH, (float)row * PITCH);
        add_trees(forest, tile, (float)column * PITCH, (float)row * PITCH, random);
    }
    return (TileChoice){tile, 0};
}

static void add_camera(Scene *scene, float edge)
{
    const float back = fminf(0.7f * edge + 100, 560), aside = fminf(0.3f * edge, 150);
    const vec3s eye = v3(aside, fmaxf(hill_height(aside, back), 0) + 42, back);
    arrput(scene->cameras,
           camera_looking_at(eye, glms_vec3_add(eye, v3(-0.3f, -0.13f, -1)), glm_rad(50), 0.5f));
    builtin_set_weather(scene, v3(-0.72f, 0.6f, 0.3f), glm_clamp(edge + back, 900, 1800));
}

static vec3s above_land(float x, float height, float z)
{
    return v3(x, fmaxf(hill_height(x, z), 0) + height, z);
}

// Down into the valley, low over its water, and up a hill to look back over the treetops.
static void add_flight(Scene *scene)
{
    const Waypoint waypoints[] = {
        {0, above_land(110, 60, 480), above_land(-20, 10, 200)},
        {4, above_land(-10, 32, 340), above_land(-70, 10, 150)},
        {8, above_land(-70, 7, 190), above_land(-40, 8, 60)},
        {12, above_land(-22, 6, 40), above_land(55, 10, -100)},
        {15, above_land(35, 10, -70), above_land(190, 10, -170)},
        {19, above_land(150, 40, -150), above_land(300, 15, -60)},
        {24, above_land(290, 55, -110), above_land(60, 20, 200)},
    };
    waypoints_add_flight(scene, waypoints, LENGTH(waypoints));
}

Scene forest_build(const BuiltinOptions *options)
{
    Scene scene = scene_empty();
    Random random = {1};
    Forest forest = {.scene = &scene};
    for (int species = 0; species < SPECIES_COUNT; species++)
        forest.trees[species] = trees_add(&scene, (Species)species);
    forest.soil = paint_finish(paint_mottled(128, 0xe0e0e0, 0.06f, &random), &scene);
    forest.water = paint_water(&scene, &random);
    Shapes shapes = shapes_start();
    shapes_top(&shapes, box_upright(PITCH, PITCH, 0, 0), PITCH);
    forest.water_mesh = shapes_finish(&shapes, &scene, "lake");

    add_camera(&scene, tiles_lay(&scene, options->objects, &(Tiling){PITCH, choose_tile, &forest}));
    add_flight(&scene);
    tiles_free(forest.tiles, LENGTH(forest.tiles));
    return scene;
}
