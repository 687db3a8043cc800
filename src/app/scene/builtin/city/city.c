// The plan of the city: which kind of block goes where.
#include "app/scene/builtin/city/city.h"

#include "app/scene/builtin/kit/waypoints.h"
#include "app/scene/builtin/scenes.h"

enum { VARIANTS = 16, CENTER_SPACING = 36 }; // in blocks

typedef struct {
    Tile tiles[BLOCK_KINDS][VARIANTS];
    float district_scale; // a small city has smaller districts, so that it has them all
} Blocks;

// Downtowns repeat on a lattice, each with a canal through it.
static float from_downtown(int32_t block)
{
    return remainderf((float)block, CENTER_SPACING);
}

static BlockKind kind_at(float district_scale, int32_t x, int32_t z, Random *random)
{
    if (from_downtown(x + 1) == 0)
        return BLOCK_CANAL;
    const float distance = hypotf(from_downtown(x - 1), from_downtown(z)) / district_scale +
                           1.5f * noise_at((float)x / 3, (float)z / 3, 1024, 1) +
                           random_between(random, -0.9f, 0.9f);
    if (distance < 1.7f)
        return BLOCK_SKYSCRAPER;
    if (noise_at((float)x / 1.7f, (float)z / 1.7f, 1024, 2) > 0.62f)
        return BLOCK_PARK;
    if (distance < 3.4f)
        return BLOCK_TOWERS;
    if (distance < 5.2f || random_below(random, 40) == 0)
        return BLOCK_OFFICES;
    return distance < 11.5f ? BLOCK_FLATS : BLOCK_HOUSES;
}

static TileChoice choose_block(void *context, int32_t x, int32_t z, Random *random)
{
    const Blocks *blocks = context;
    const BlockKind kind = kind_at(blocks->district_scale, x, z, random);
    const Tile *tile = &PICK(random, blocks->tiles[kind]);
    const uint32_t turns = random_below(random, 4);
    return (TileChoice){tile, kind == BLOCK_CANAL ? turns & 2 : turns};
}

// Over the canal, looking at the skyline.
static void add_camera(Scene *scene, float edge)
{
    const float back = fminf(330 + 0.45f * edge, 760);
    const vec3s eye = v3(-118, 92, back);
    arrput(scene->cameras, camera_looking_at(eye, v3(25, 92 - 0.1f * back, 0), glm_rad(50), 0.5f));
    builtin_set_weather(scene, v3(-0.8f, 0.45f, 0.38f), glm_clamp(edge + back, 1450, 2600));
}

// Down to the canal, along it, through a street of the downtown, and up to look back over the
// roofs.
static void add_flight(Scene *scene)
{
    const float canal = -2 * TILE_EDGE, street = TILE_EDGE;
    const Waypoint waypoints[] = {
        {0, v3(canal, 110, 440), v3(20, 50, 0)},
        {4, v3(canal, 22, 250), v3(canal + 30, 25, 50)},
        {7, v3(canal, 9, 110), v3(canal + 15, 14, 10)},
        {9.5f, v3(canal + 12, 9, street), v3(20, 16, street - 10)},
        {13, v3(40, 9, street), v3(160, 22, street)},
        {16, v3(160, 20, street), v3(290, 35, street - 20)},
        {19, v3(280, 120, street), v3(420, 90, -160)},
        {21.5f, v3(370, 220, street), v3(250, 140, -260)},
        {24, v3(460, 270, street), v3(40, 130, -60)},
    };
    waypoints_add_flight(scene, waypoints, LENGTH(waypoints));
}

static Scene build(const BuiltinOptions *options, bool is_night)
{
    Scene scene = scene_empty();
    City city = {.scene = &scene, .random = {1}, .is_night = is_night};
    city_stock_facades(&city);
    city_stock_ground(&city);
    city_stock_props(&city);
    city_stock_traffic(&city);

    Blocks blocks = {.district_scale = glm_clamp(sqrtf((float)options->objects / 70000), 0.35f, 1)};
    for (int kind = 0; kind < BLOCK_KINDS; kind++)
        for (int i = 0; i < VARIANTS; i++)
            blocks.tiles[kind][i] = city_block(&city, (BlockKind)kind);
    const Tiling tiling = {2 * TILE_EDGE, choose_block, &blocks};
    add_camera(&scene, tiles_lay(&scene, options->objects, &tiling));
    add_flight(&scene);
    if (is_night)
        city_light_up(&city, MIN(options->objects, MOST_LIGHTS));

    for (int kind = 0; kind < BLOCK_KINDS; kind++)
        tiles_free(blocks.tiles[kind], VARIANTS);
    hmfree(city.building_parts);
    return scene;
}

Scene city_build(const BuiltinOptions *options)
{
    return build(options, false);
}

Scene night_build(const BuiltinOptions *options)
{
    return build(options, true);
}
