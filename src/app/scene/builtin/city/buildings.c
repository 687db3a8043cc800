// A building is a stack of parts, each an object with its own material. Walls have no top and no
// bottom, so no two faces of a stack lie on each other.
#include "app/scene/builtin/city/city.h"

typedef enum {
    PART_SHOPS,
    PART_WALLS,
    PART_TERRACE,
    PART_FLAT_ROOF,
    PART_SPIRE,
    PART_HIPPED_ROOF,
    PART_MANSARD
} Part;

static const char *const PART_NAMES[] = {"shops", "walls",       "terrace",     "flat roof",
                                         "spire", "hipped roof", "mansard roof"};

#define SHOP_HEIGHT 4.0f
#define GAP 0.7f // between neighbours' walls; their cornices nearly fill it
#define CORNICE_HEIGHT 0.6f

static Box footprint(Lot lot, float inset, float bottom, float top)
{
    return box_upright((float)lot.wide * BAY - GAP - 2 * inset,
                       (float)lot.deep * BAY - GAP - 2 * inset, bottom, top);
}

// Whole windows fit each wall, since the texture stretches over the gap.
static void shape_walls(Shapes *shapes, Lot lot, float height, vec2s repeats_per_bay_and_wall)
{
    const Box box = footprint(lot, 0, 0, height);
    const float x = box.high.x, z = box.high.z;
    const vec2s ends[] = {v2(-x, z), v2(x, z), v2(x, -z), v2(-x, -z), v2(-x, z)};
    for (int side = 0; side < 4; side++) {
        const vec2s a = ends[side], b = ends[side + 1];
        const vec3s corners[] = {v3(a.x, 0, a.y), v3(b.x, 0, b.y), v3(b.x, height, b.y),
                                 v3(a.x, height, a.y)};
        const float bays = (float)(side % 2 ? lot.deep : lot.wide);
        shapes_quad(shapes, corners, glms_vec2_mul(repeats_per_bay_and_wall, v2(bays, 1)));
    }
    shapes_shade_base(shapes, height, 0.25f);
}

static void shape_terrace(Shapes *shapes, Lot lot)
{
    shapes_box(shapes, footprint(lot, -0.3f, 0, CORNICE_HEIGHT));
}

// A parapet round a darker deck, with a lift's housing and air conditioners.
static void shape_flat_roof(Shapes *shapes, Lot lot, Random *random)
{
    const Box outer = footprint(lot, -0.3f, 0, 1.1f), deck = footprint(lot, 0.4f, 0, 0.3f);
    shapes_sides(shapes, outer, v2(4, 4));
    shapes_slopes(shapes, footprint(lot, -0.3f, 1.1f, 0), deck, v2(4, 4));
    shapes_slopes(shapes, footprint(lot, 0.1f, -0.3f, 0), footprint(lot, -0.3f, 0, 0), v2(4, 4));
    shapes->color = v3(0.5f, 0.5f, 0.52f);
    shapes_top(shapes, deck, 8);
    for (int i = 0; i < 3; i++) {
        const float along = random_between(random, -0.5f, 0.5f) * deck.high.z;
        const float size = deck.high.x * (i == 1 ? 0.6f : 0.25f);
        shapes->color = glms_vec3_fill(i == 1 ? 0.95f : 0.7f);
        shapes_move(shapes, v3(0.6f * (float)(i - 1) * deck.high.x, 0, along), 0);
        shapes_block(shapes, box_upright(size, 0.4f * deck.high.z, 0.3f, i == 1 ? 3.4f : 1.7f));
    }
}

static void shape_spire(Shapes *shapes, Lot lot)
{
    shape_terrace(shapes, lot);
    const float size = (float)MIN(lot.wide, lot.deep) * BAY;
    const Box neck = box_upright(0.16f * size, 0.16f * size, 0.6f * size, 0.6f * size);
    shapes_slopes(shapes, footprint(lot, 1.2f, CORNICE_HEIGHT, 0), neck, v2(4, 4));
    shapes_slopes(shapes, neck, box_upright(0, 0, 0, 2 * size), v2(4, 4));
}

static void shape_pitched_roof(Shapes *shapes, Lot lot, bool mansard, Random *random)
{
    const float half_span = ((float)MIN(lot.wide, lot.deep) * BAY - GAP) / 2;
    Box eaves = footprint(lot, -0.3f, 0, 0);
    shapes_slopes(shapes, footprint(lot, 0.1f, -0.3f, 0), eaves, v2(4, 4));
    if (mansard) {
        const Box knee = footprint(lot, 0.9f, 2.6f, 2.6f);
        shapes_slopes(shapes, eaves, knee, v2(4, 4));
        eaves = knee;
    }
    const float ridge = mansard ? 4 : 0.72f * half_span;
    shapes_slopes(shapes, eaves, footprint(lot, half_span, 0, ridge), v2(4, 4));
    shapes->color = v3(0.75f, 0.7f, 0.65f);
    shapes_move(shapes, v3(random_between(random, -2, 2), 0, 1.6f), 0);
    shapes_block(shapes, box_upright(1.3f, 0.8f, 1, ridge + 0.7f));
}

static uint32_t part_mesh(City *city, Part part, Lot lot, uint32_t floors)
{
    const uint32_t key = (uint32_t)part << 24 | lot.wide << 16 | lot.deep << 8 | floors;
    if (hmgeti(city->building_parts, key) >= 0)
        return hmget(city->building_parts, key);
    Shapes shapes = shapes_start();
    if (part == PART_SHOPS)
        shape_walls(&shapes, lot, SHOP_HEIGHT, v2(1.0f / SHOPS_PER_TEXTURE, 1));
    else if (part == PART_WALLS)
        shape_walls(&shapes, lot, (float)floors * BAY,
                    glms_vec2_divs(v2(1, (float)floors), BAYS_PER_TEXTURE));
    else if (part == PART_TERRACE)
        shape_terrace(&shapes, lot);
    else if (part == PART_FLAT_ROOF)
        shape_flat_roof(&shapes, lot, &city->random);
    else if (part == PART_SPIRE)
        shape_spire(&shapes, lot);
    else
        shape_pitched_roof(&shapes, lot, part == PART_MANSARD, &city->random);
    const uint32_t mesh = shapes_finish(&shapes, city->scene, PART_NAMES[part]);
    hmput(city->building_parts, key, mesh);
    return mesh;
}

// Puts a part on the lot, and raises the lot to its top.
static void stack(City *city, Tile *tile, Lot *lot, Part part, uint32_t floors, uint32_t material)
{
    tile_add(tile, part_mesh(city, part, *lot, floors), material, lot->center, 0);
    lot->center.y += part == PART_SHOPS   ? SHOP_HEIGHT
                     : part == PART_WALLS ? (float)floors * BAY
                                          : CORNICE_HEIGHT;
}

// The taller a tower, the more often it steps back.
void city_add_tower(City *city, Tile *tile, Lot lot, uint32_t floors)
{
    const bool glass = random_below(&city->random, 50) < floors;
    const uint32_t facade =
        stock_take(&city->materials.facades[glass ? FACADE_GLASS : FACADE_OFFICE]);
    const uint32_t roof = stock_take(&city->materials.flat_roofs);
    const bool spire = floors > 30 && random_below(&city->random, 3) == 0;
    stack(city, tile, &lot, PART_SHOPS, 0, stock_take(&city->materials.shops));
    uint32_t steps = random_below(&city->random, 2 + floors / 25) + spire;
    for (; steps > 0 && MIN(lot.wide, lot.deep) > 5; steps--) {
        const uint32_t tier =
            (uint32_t)((float)floors * random_between(&city->random, 0.5f, 0.75f));
        stack(city, tile, &lot, PART_WALLS, tier, facade);
        stack(city, tile, &lot, PART_TERRACE, 0, roof);
        floors -= tier;
        lot.wide -= 2;
        lot.deep -= 2;
    }
    stack(city, tile, &lot, PART_WALLS, floors, facade);
    stack(city, tile, &lot, spire ? PART_SPIRE : PART_FLAT_ROOF, 0, roof);
}

void city_add_flats(City *city, Tile *tile, Lot lot, uint32_t floors)
{
    static const Part roofs[] = {PART_HIPPED_ROOF, PART_HIPPED_ROOF, PART_MANSARD, PART_FLAT_ROOF};
    const Part roof = MIN(lot.wide, lot.deep) > 5 ? PART_FLAT_ROOF : PICK(&city->random, roofs);
    stack(city, tile, &lot, PART_SHOPS, 0, stock_take(&city->materials.shops));
    stack(city, tile, &lot, PART_WALLS, floors, stock_take(&city->materials.facades[FACADE_FLATS]));
    stack(city, tile, &lot, roof, 0,
          stock_take(roof == PART_FLAT_ROOF ? &city->materials.flat_roofs
                                            : &city->materials.pitched_roofs));
}

void city_add_house(City *city, Tile *tile, Lot lot)
{
    const uint32_t floors = 1 + (random_below(&city->random, 3) > 0);
    stack(city, tile, &lot, PART_WALLS, floors, stock_take(&city->materials.facades[FACADE_HOUSE]));
    stack(city, tile, &lot, PART_HIPPED_ROOF, 0, stock_take(&city->materials.pitched_roofs));
}
