// What the city's files share. Lengths are metres.
//
// A tile is a block with its half of the four streets round it:
//   0 .. LOT_EDGE buildings .. KERB pavement .. TILE_EDGE road, whose centre line is the edge
#pragma once

#include "app/scene/builtin/kit/paint.h"
#include "app/scene/builtin/kit/shapes.h"
#include "app/scene/builtin/kit/tiles.h"

enum { LOT_EDGE = 29, KERB = 33, TILE_EDGE = 40, CANAL_EDGE = 19 };
enum { BAYS_PER_TEXTURE = 4, SHOPS_PER_TEXTURE = 8 };

#define BAY 3.2f // the width of a window with its wall, and the height of a floor
#define PAVEMENT_LEVEL 0.15f
#define LAWN_LEVEL 0.3f
#define WATER_LEVEL (-2.5f)

// Materials or meshes that follow each other in the scene, and are handed out in turn.
typedef struct {
    uint32_t first, count, next;
} Stock;

// The next `size` items that will be added to an array.
#define stock_of(array, size) ((Stock){.first = count_of(array), .count = (size)})

static inline uint32_t stock_take(Stock *stock)
{
    return stock->first + stock->next++ % stock->count;
}

typedef enum { FACADE_GLASS, FACADE_OFFICE, FACADE_FLATS, FACADE_HOUSE, FACADE_KINDS } FacadeKind;

static inline bool stock_has(Stock stock, uint32_t index)
{
    return index - stock.first < stock.count;
}

typedef struct {
    uint32_t key, value;
} CachedMesh;

typedef struct {
    Scene *scene;
    Random random;
    CachedMesh *building_parts; // an stb_ds hash map
    struct {
        Stock facades[FACADE_KINDS], shops, pitched_roofs, flat_roofs, foliage, cars;
        uint32_t road, pavement, grass, park, water, plain;
    } materials;
    struct {
        Stock trees, cars, boats;
        uint32_t road, pavement, lawn, yard, park, pond, quays, water, lamp;
    } meshes;
    uint32_t drive; // the clip
    bool is_night;
} City;

// These add the meshes, materials and clips that blocks are made of.
void city_stock_facades(City *city);
void city_stock_ground(City *city);
void city_stock_props(City *city);
void city_stock_traffic(City *city);

// Where a building stands, and its size in bays.
typedef struct {
    vec3s center;
    uint32_t wide, deep;
} Lot;

void city_add_tower(City *city, Tile *tile, Lot lot, uint32_t floors);
void city_add_flats(City *city, Tile *tile, Lot lot, uint32_t floors);
void city_add_house(City *city, Tile *tile, Lot lot);
void city_add_tree(City *city, Tile *tile, vec3s position, float scale);
void city_add_traffic(City *city, Tile *tile, uint32_t driving, float share_parked);

typedef enum {
    BLOCK_SKYSCRAPER,
    BLOCK_TOWERS,
    BLOCK_OFFICES,
    BLOCK_FLATS,
    BLOCK_HOUSES,
    BLOCK_PARK,
    BLOCK_CANAL, // runs along z
    BLOCK_KINDS
} BlockKind;

Tile city_block(City *city, BlockKind kind);

// Switches on the lamps of a finished city, and gives it up to this many lights.
void city_light_up(City *city, uint32_t light_count);
