// People stroll on a paved square. A few share each small circle, at one speed and well apart, and
// no two circles touch, so nobody walks through anybody.
#include "app/scene/builtin/crowd/figure.h"
#include "app/scene/builtin/kit/paint.h"
#include "app/scene/builtin/kit/shapes.h"
#include "app/scene/builtin/kit/tiles.h"
#include "app/scene/builtin/scenes.h"

enum { PITCH = 16, CIRCLES_ACROSS = 4, OUTFITS = 48, WALKS = 6, VARIANTS = 24 };

typedef struct {
    uint32_t ground, paving, cloth, figures[OUTFITS], walks[WALKS];
    Tile tiles[VARIANTS];
} Crowd;

// Pale slabs, with a band of darker stone round each tile.
static uint32_t add_paving(Scene *scene, Random *random)
{
    Image image = paint_start(512, 512, 0x8c8474);
    paint_courses(&image, 32, 16, 0xb4ac9c, 0.05f, random);
    for (int along = 0; along < 512; along += 16)
        for (int across = -16; across < 16; across += 16) {
            paint_box(&image, along, across, 15, 15, rgb_vary(0xa87c64, 0.08f, random));
            paint_box(&image, across, along, 15, 15, rgb_vary(0xa87c64, 0.08f, random));
        }
    paint_grain(&image, 0.03f, random);
    return paint_finish(image, scene);
}

static void add_circle(const Scene *scene, const Crowd *crowd, Tile *tile, vec3s center,
                       Random *random)
{
    const uint32_t walk = PICK(random, crowd->walks), walkers = 2 + random_below(random, 4);
    const float lap = scene->clips[walk].duration, yaw = random_between(random, 0, 2 * GLM_PIf);
    for (uint32_t i = 0; i < walkers; i++) {
        Object *object = tile_add(tile, PICK(random, crowd->figures), crowd->cloth, center, 0);
        object->transform =
            transform_upright(center, yaw, glms_vec3_fill(random_between(random, 0.88f, 1.08f)));
        tile_animate(tile, walk,
                     lap * ((float)i + random_between(random, 0, 0.5f)) / (float)walkers);
    }
}

static Tile make_tile(const Scene *scene, const Crowd *crowd, Random *random)
{
    const float spacing = (float)PITCH / CIRCLES_ACROSS;
    Tile tile = {0};
    tile_add(&tile, crowd->ground, crowd->paving, v3(0, 0, 0), 0)->casts_no_shadow = true;
    for (int row = 0; row < CIRCLES_ACROSS; row++)
        for (int column = 0; column < CIRCLES_ACROSS; column++) {
            const vec3s cell = v3((float)column + 0.5f, 0, (float)row + 0.5f);
            const vec3s center = v3_along(v3(-PITCH / 2.0f, 0, -PITCH / 2.0f), cell, spacing);
            add_circle(scene, crowd, &tile, center, random);
        }
    return tile;
}

static TileChoice choose_tile(void *context, int32_t x, int32_t z, Random *random)
{
    (void)x;
    (void)z;
    const Tile *tile = &PICK(random, ((Crowd *)context)->tiles);
    return (TileChoice){tile, random_below(random, 4)};
}

static void add_camera(Scene *scene, float edge)
{
    const float back = fminf(0.6f * edge, 100) + 4;
    const vec3s eye = v3(0.4f * back, 5.4f, back);
    arrput(scene->cameras,
           camera_looking_at(eye, glms_vec3_add(eye, v3(-0.4f, -0.24f, -1)), glm_rad(45), 0.1f));
    builtin_set_weather(scene, v3(-0.8f, 0.55f, 0.4f), glm_clamp(edge + back, 60, 260));
}

Scene crowd_build(const BuiltinOptions *options)
{
    Scene scene = scene_empty();
    Random random = {1};
    Crowd crowd;
    crowd.paving = add_paving(&scene, &random);
    crowd.cloth = paint_plain(&scene, 0xffffff, 0.9f);
    Shapes shapes = shapes_start();
    shapes_top(&shapes, box_upright(PITCH, PITCH, 0, 0), PITCH);
    crowd.ground = shapes_finish(&shapes, &scene, "ground");
    for (int i = 0; i < OUTFITS; i++)
        crowd.figures[i] = figure_add_mesh(&scene, &random);
    for (int i = 0; i < WALKS; i++)
        crowd.walks[i] = figure_add_walk(&scene, 1 + 0.06f * (float)i, i % 2 ? -1 : 1);
    for (int i = 0; i < VARIANTS; i++)
        crowd.tiles[i] = make_tile(&scene, &crowd, &random);

    add_camera(&scene, tiles_lay(&scene, options->objects, &(Tiling){PITCH, choose_tile, &crowd}));
    tiles_free(crowd.tiles, VARIANTS);
    return scene;
}
