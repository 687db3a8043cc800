#include "app/scene/builtin/kit/tiles.h"

#include "base/parallel.h"

// Movers at one phase share their pose, so a loop has only this many.
enum { PHASES = 512 };

typedef struct {
    const Tile *tile;
    Transform transform;
    uint32_t first_object, object_count, first_mover, mover_count;
    float delay; // so that copies of a tile do not move in step
} PlacedTile;

typedef struct {
    Scene *scene;
    PlacedTile *tiles;
} Floor;

Object *tile_add(Tile *tile, uint32_t mesh, uint32_t material, vec3s position, float yaw)
{
    const Transform transform = transform_upright(position, yaw, v3(1, 1, 1));
    arrput(tile->objects, ((Object){.transform = transform, .mesh = mesh, .material = material}));
    return &arrlast(tile->objects);
}

void tile_add_scaled(Tile *tile, uint32_t mesh, uint32_t material, vec3s position, float scale,
                     Random *yaw)
{
    Object *object = tile_add(tile, mesh, material, position, 0);
    object->transform =
        transform_upright(position, random_between(yaw, 0, 2 * GLM_PIf), v3(scale, scale, scale));
}

void tile_animate(Tile *tile, uint32_t clip, float phase)
{
    arrput(tile->movers, ((Mover){.outer = arrlast(tile->objects).transform,
                                  .inner = transform_identity(),
                                  .object = count_of(tile->objects) - 1,
                                  .clip = clip,
                                  .phase = phase}));
}

void tiles_free(Tile *tiles, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        arrfree(tiles[i].objects);
        arrfree(tiles[i].movers);
    }
}

// Without sinf and cosf, whose rounding would open cracks.
static Transform turned_exactly(float x, float z, uint32_t quarter_turns)
{
    static const float sines[] = {0, 1, 0, -1};
    const float s = sines[quarter_turns % 4], c = sines[(quarter_turns + 1) % 4];
    return (Transform){{{c, 0, s, x}, {0, 1, 0, 0}, {-s, 0, c, z}}};
}

static void step_along_spiral(int32_t *x, int32_t *z)
{
    if (-*x < *z && *z < *x)
        (*z)--;
    else if (*z < *x)
        (*x)--;
    else if (*z < -*x)
        (*z)++;
    else
        (*x)++;
}

static void copy_tile(void *context, uint32_t index)
{
    Scene *scene = ((Floor *)context)->scene;
    const PlacedTile *copy = &((Floor *)context)->tiles[index];
    for (uint32_t i = 0; i < copy->object_count; i++) {
        Object object = copy->tile->objects[i];
        object.transform = transform_multiply(&copy->transform, &object.transform);
        scene->objects[copy->first_object + i] = object;
    }
    for (uint32_t i = 0; i < copy->mover_count; i++) {
        Mover mover = copy->tile->movers[i];
        mover.outer = transform_multiply(&copy->transform, &mover.outer);
        mover.object += copy->first_object;
        const float step = scene->clips[mover.clip].duration / PHASES;
        mover.phase = step * (float)(lrintf((mover.phase + copy->delay) / step) % PHASES);
        scene->movers[copy->first_mover + i] = mover;
        scene->objects[mover.object].transform = mover_transform(scene, &mover, AT_REST);
    }
}

float tiles_lay(Scene *scene, uint32_t objects, const Tiling *tiling)
{
    Floor floor = {.scene = scene};
    Random random = {1};
    uint32_t placed = 0, movers = 0;
    for (int32_t x = 0, z = 0; placed < objects; step_along_spiral(&x, &z)) {
        const TileChoice choice = tiling->choose(tiling->context, x, z, &random);
        PlacedTile copy = {.tile = choice.tile,
                           .transform =
                               turned_exactly((float)x * tiling->pitch, (float)z * tiling->pitch,
                                              choice.quarter_turns),
                           .first_object = placed,
                           .object_count = MIN(count_of(choice.tile->objects), objects - placed),
                           .first_mover = movers,
                           .delay = random_between(&random, 0, 60)};
        for (uint32_t i = 0; i < count_of(choice.tile->movers); i++)
            copy.mover_count += choice.tile->movers[i].object < copy.object_count;
        placed += copy.object_count;
        movers += copy.mover_count;
        arrput(floor.tiles, copy);
    }
    arrsetlen(scene->objects, objects);
    arrsetlen(scene->movers, movers);
    const uint32_t tile_count = count_of(floor.tiles);
    parallel_for(tile_count, copy_tile, &floor);
    arrfree(floor.tiles);
    return tiling->pitch * sqrtf((float)MAX(tile_count, 1)) / 2;
}
