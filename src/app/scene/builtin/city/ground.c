// Roads, pavements, lawns and water. Each level is a step above the last, never on it.
#include "app/scene/builtin/city/city.h"

// Half a street, from crossing to crossing: its centre line is the top row, its kerb the bottom.
static void add_road_material(City *city)
{
    enum { LONG = 1024, WIDE = 128, CORNER = LONG * (TILE_EDGE - KERB) / (2 * TILE_EDGE) };
    const Rgb asphalt = 0x57585c, white = 0xdcdad2;
    Image image = paint_start(LONG, WIDE, asphalt);
    for (int dash = -4; dash <= 4; dash++) // symmetric, to meet those of the other half
        paint_box(&image, LONG / 2 + 74 * dash - 20, 0, 40, 2, white);
    paint_box(&image, CORNER + 90, 84, LONG - 2 * CORNER - 180, 2, rgb_mix(asphalt, white, 0.5f));
    for (int y = 5; y < WIDE - 10; y += 20) {
        paint_box(&image, CORNER + 8, y, 40, 10, white);
        paint_box(&image, LONG - CORNER - 48, y, 40, 10, white);
    }
    paint_box(&image, CORNER + 62, 0, 5, 84, white);
    paint_grain(&image, 0.05f, &city->random);
    city->materials.road = paint_finish(image, city->scene);
    arrlast(city->scene->materials).maps[MAP_BASE_COLOR].sampler.wrap[1] = WRAP_CLAMP;
}

// Four strips, mitred at the crossings.
static uint32_t add_road_mesh(Scene *scene)
{
    const float inset = (float)(TILE_EDGE - KERB) / (2 * TILE_EDGE);
    const vec2s uvs[] = {v2(0, 0), v2(1, 0), v2(1 - inset, 1), v2(inset, 1)};
    const vec3s diagonals[] = {v3(-1, 0, 1), v3(1, 0, 1), v3(1, 0, -1), v3(-1, 0, -1)};
    Shapes shapes = shapes_start();
    for (int side = 0; side < 4; side++) {
        const vec3s from = diagonals[side], to = diagonals[(side + 1) % 4];
        const vec3s corners[] = {glms_vec3_scale(from, TILE_EDGE), glms_vec3_scale(to, TILE_EDGE),
                                 glms_vec3_scale(to, KERB), glms_vec3_scale(from, KERB)};
        shapes_polygon(&shapes, corners, uvs, 4);
    }
    return shapes_finish(&shapes, scene, "road");
}

static uint32_t add_slab(Scene *scene, const char *name, float edge, float bottom, float top,
                         float period)
{
    Shapes shapes = shapes_start();
    const Box box = box_upright(2 * edge, 2 * edge, bottom, top);
    shapes_top(&shapes, box, period);
    shapes_sides(&shapes, box, v2(4, 4));
    return shapes_finish(&shapes, scene, name);
}

// Two banks, and the parapets that make bridges of the roads at either end.
static uint32_t add_quays(Scene *scene)
{
    Shapes shapes = shapes_start();
    for (int half = 0; half < 2; half++) {
        const float way = half ? -1 : 1;
        shapes.place = transform_upright(v3(0, 0, 0), 0, v3(way, 1, way));
        shapes.color = v3(1, 1, 1);
        shapes_block(&shapes, (Box){v3(CANAL_EDGE, 0, -KERB), v3(KERB, PAVEMENT_LEVEL, KERB)});
        shapes_block(&shapes, (Box){v3(-CANAL_EDGE - 1, -1, KERB - 1.5f),
                                    v3(CANAL_EDGE + 1, 1, KERB + 0.1f)});
        shapes.color = v3(0.6f, 0.56f, 0.5f);
        const vec3s wall[] = {v3(CANAL_EDGE, WATER_LEVEL - 1, -TILE_EDGE),
                              v3(CANAL_EDGE, WATER_LEVEL - 1, TILE_EDGE),
                              v3(CANAL_EDGE, 0, TILE_EDGE), v3(CANAL_EDGE, 0, -TILE_EDGE)};
        shapes_quad(&shapes, wall, v2(12, 0.5f));
    }
    return shapes_finish(&shapes, scene, "quays");
}

static void add_water(City *city)
{
    city->materials.water = paint_water(city->scene, &city->random);
    Shapes shapes = shapes_start();
    shapes_top(&shapes, box_upright(2 * KERB, 2 * TILE_EDGE, 0, WATER_LEVEL), 20);
    city->meshes.water = shapes_finish(&shapes, city->scene, "canal");
    shapes_lathe(&shapes, &(Lathe){RINGS({10.5f, LAWN_LEVEL + 0.1f, 0}, {0, LAWN_LEVEL + 0.1f, 0}),
                                   .sides = 20});
    city->meshes.pond = shapes_finish(&shapes, city->scene, "pond");
}

static void add_park_material(City *city, Rgb grass)
{
    const Rgb gravel = 0xd2c19c;
    Image image = paint_start(256, 256, grass);
    paint_box(&image, 122, 0, 12, 256, gravel);
    paint_box(&image, 0, 122, 256, 12, gravel);
    paint_leaf(&image, v2(128, 66), v2(128, 190), 62, gravel);
    paint_clouds(&image, 12, 0.07f, &city->random);
    city->materials.park = paint_finish(image, city->scene);
}

void city_stock_ground(City *city)
{
    Scene *scene = city->scene;
    const Rgb grass = 0x6c9440;
    add_road_material(city);
    add_park_material(city, grass);
    add_water(city);
    city->materials.grass = paint_finish(paint_mottled(64, grass, 0.06f, &city->random), scene);
    Image slabs = paint_start(64, 64, 0x9c978c);
    paint_courses(&slabs, 16, 16, 0xbdb6a8, 0.04f, &city->random);
    city->materials.pavement = paint_finish(slabs, scene);

    city->meshes.road = add_road_mesh(scene);
    city->meshes.quays = add_quays(scene);
    city->meshes.pavement = add_slab(scene, "pavement", KERB, 0, PAVEMENT_LEVEL, 4);
    city->meshes.lawn = add_slab(scene, "lawn", LOT_EDGE, PAVEMENT_LEVEL, LAWN_LEVEL, 20);
    city->meshes.yard = add_slab(scene, "yard", 14, PAVEMENT_LEVEL, LAWN_LEVEL, 20);
    city->meshes.park = add_slab(scene, "park", LOT_EDGE, PAVEMENT_LEVEL, LAWN_LEVEL, 2 * LOT_EDGE);
}
