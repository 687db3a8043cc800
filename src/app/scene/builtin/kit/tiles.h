// A scene of any size from a few square tiles, laid in a spiral round the origin.
#pragma once

#include "base/random.h"
#include "lib/scene/scene.h"

// Centred on the origin. The ground comes first, since the last tile is cut short.
typedef struct {
    Object *objects;
    Mover *movers; // in the order of their objects
} Tile;

typedef struct {
    const Tile *tile; // not empty
    uint32_t quarter_turns;
} TileChoice;

typedef struct {
    float pitch; // a whole number, so that neighbours' edges meet exactly
    TileChoice (*choose)(void *context, int32_t x, int32_t z, Random *random);
    void *context;
} Tiling;

// Returns the new object, until the next is added.
Object *tile_add(Tile *tile, uint32_t mesh, uint32_t material, vec3s position, float yaw);
void tile_add_scaled(Tile *tile, uint32_t mesh, uint32_t material, vec3s position, float scale,
                     Random *yaw);

// Makes the object added last follow a clip from where it stands.
void tile_animate(Tile *tile, uint32_t clip, float phase);

void tiles_free(Tile *tiles, size_t count);

// Gives the scene exactly `objects` objects. Returns the distance from the origin to the edge.
float tiles_lay(Scene *scene, uint32_t objects, const Tiling *tiling);
