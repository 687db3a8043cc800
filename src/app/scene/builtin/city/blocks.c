// What stands on each kind of block.
#include "app/scene/builtin/city/city.h"

static void add_ground(Tile *tile, uint32_t mesh, uint32_t material)
{
    tile_add(tile, mesh, material, v3(0, 0, 0), 0)->casts_no_shadow = true;
}

// A point `out` from the centre towards one of the four sides, and `along` that side.
static vec3s on_side(int side, float out, float along, float y)
{
    return glms_vec3_rotate(v3(along, y, out), (float)side * GLM_PI_2f, v3(0, 1, 0));
}

static void line_streets(City *city, Tile *tile, BlockKind kind)
{
    for (int side = 0; side < 4; side++) {
        if (kind == BLOCK_CANAL && side % 2 == 0)
            continue;
        const bool avenue = random_below(&city->random, 4) > 0;
        for (int place = -3; place <= 3; place++) {
            const vec3s position = on_side(side, KERB - 1, 8.5f * (float)place, PAVEMENT_LEVEL);
            if (abs(place) == 2)
                tile_add(tile, city->meshes.lamp, city->materials.plain, position,
                         (float)side * GLM_PI_2f);
            else if (avenue)
                city_add_tree(city, tile, position, 0.75f);
        }
    }
}

static void add_towers(City *city, Tile *tile, uint32_t low, uint32_t high)
{
    for (int corner = 0; corner < 4; corner++) {
        Lot lot = {.center = on_side(corner, 15, 15, PAVEMENT_LEVEL)};
        lot.wide = 6 + random_below(&city->random, 3);
        lot.deep = 6 + random_below(&city->random, 3);
        const float share = random_between(&city->random, 0, 1);
        const uint32_t floors = low + (uint32_t)(share * share * (float)(high - low));
        (floors < 10 ? city_add_flats : city_add_tower)(city, tile, lot, floors);
    }
}

static void add_skyscraper(City *city, Tile *tile)
{
    Lot lot = {.center = v3(0, PAVEMENT_LEVEL, 0)};
    lot.wide = 11 + random_below(&city->random, 4);
    lot.deep = 11 + random_below(&city->random, 4);
    city_add_tower(city, tile, lot, 42 + random_below(&city->random, 40));
}

// A ring of buildings, 18 bays a side, round a yard.
static void add_flats(City *city, Tile *tile)
{
    static const uint32_t rows[][4] = {{4, 5, 5}, {4, 3, 4, 3}, {4, 6, 4}, {4, 4, 3, 3}};
    const uint32_t usual_floors = 2 + random_below(&city->random, 3);
    for (int side = 0; side < 4; side++) {
        const uint32_t *row = PICK(&city->random, rows);
        for (uint32_t i = 0, start = 0; i < 4 && row[i] > 0; start += row[i++]) {
            const float along = ((float)start + (float)row[i] / 2 - 9) * BAY;
            const Lot lot = {on_side(side, 7 * BAY, along, PAVEMENT_LEVEL), side % 2 ? 4 : row[i],
                             side % 2 ? row[i] : 4};
            city_add_flats(city, tile, lot, usual_floors + random_below(&city->random, 3));
        }
        city_add_tree(city, tile, on_side(side, 7, (float)side * 2, LAWN_LEVEL), 1.1f);
    }
    add_ground(tile, city->meshes.yard, city->materials.grass);
}

static void add_houses(City *city, Tile *tile)
{
    add_ground(tile, city->meshes.lawn, city->materials.grass);
    for (int side = 0; side < 4; side++)
        for (int place = 0; place < 3; place++) {
            const float along = 14.4f * (float)place - 21.6f;
            Lot lot = {.center = on_side(side, 21.6f, along, LAWN_LEVEL)};
            lot.wide = 3 + random_below(&city->random, 2);
            lot.deep = lot.wide == 4 ? 3 : 3 + random_below(&city->random, 2);
            city_add_house(city, tile, lot);
            const float out = random_between(&city->random, 3, 11);
            city_add_tree(city, tile, on_side(side, out, 8 * (float)place - 9, LAWN_LEVEL), 1);
        }
}

// Trees keep off the paths that the park's texture has: a cross, and a ring round the pond.
static void add_park(City *city, Tile *tile)
{
    add_ground(tile, city->meshes.park, city->materials.park);
    add_ground(tile, city->meshes.pond, city->materials.water);
    for (int side = 0; side < 4; side++)
        for (int row = 0; row < 4; row++)
            for (int column = 0; column < 4; column++) {
                const float out = 5 + 6.5f * (float)row + random_between(&city->random, 0, 3);
                const float along = 5 + 6.5f * (float)column + random_between(&city->random, 0, 3);
                if (hypotf(out, along) > 18 && random_below(&city->random, 4) > 0)
                    city_add_tree(city, tile, on_side(side, out, along, LAWN_LEVEL), 1.25f);
            }
}

static void add_canal(City *city, Tile *tile)
{
    add_ground(tile, city->meshes.water, city->materials.water);
    for (int side = 1; side < 4; side += 2)
        for (int place = -3; place <= 3; place++) {
            const float along = 8.5f * (float)place;
            city_add_tree(city, tile, on_side(side, CANAL_EDGE + 4, along, PAVEMENT_LEVEL), 1);
            if (place % 2 == 0 && random_below(&city->random, 2) == 0)
                tile_add(tile, stock_take(&city->meshes.boats), city->materials.plain,
                         on_side(side, CANAL_EDGE - 3, along, WATER_LEVEL), 0);
        }
}

Tile city_block(City *city, BlockKind kind)
{
    Tile tile = {0};
    add_ground(&tile, city->meshes.road, city->materials.road);
    if (kind == BLOCK_CANAL)
        tile_add(&tile, city->meshes.quays, city->materials.pavement, v3(0, 0, 0), 0);
    else
        add_ground(&tile, city->meshes.pavement, city->materials.pavement);

    switch (kind) {
    case BLOCK_SKYSCRAPER:
        add_skyscraper(city, &tile);
        break;
    case BLOCK_TOWERS:
        add_towers(city, &tile, 14, 48);
        break;
    case BLOCK_OFFICES:
        add_towers(city, &tile, 6, 22);
        break;
    case BLOCK_FLATS:
        add_flats(city, &tile);
        break;
    case BLOCK_HOUSES:
        add_houses(city, &tile);
        break;
    case BLOCK_PARK:
        add_park(city, &tile);
        break;
    default:
        add_canal(city, &tile);
    }
    const bool quiet = kind == BLOCK_HOUSES;
    city_add_traffic(city, &tile, quiet ? 3 : 8, quiet ? 0.2f : 0.4f);
    line_streets(city, &tile, kind);
    return tile;
}
