// Trees, lamps and boats.
#include "app/scene/builtin/city/city.h"

enum { TREE_SHAPES = 5 };

static void shape_crown(Shapes *shapes, vec3s center, float radius, float height, Random *random)
{
    shapes_move(shapes, center, random_between(random, 0, 6));
    shapes_lathe(shapes,
                 &(Lathe){RINGS({0, -0.8f * height, 0.65f}, {0.85f * radius, -0.5f * height, 0.5f},
                                {radius, 0.1f * height, 0.2f}, {0.62f * radius, 0.72f * height, 0},
                                {0, height, 0}),
                          .sides = 6, .smooth = true, .lumps = 0.16f, .seed = random_bits(random),
                          .uv_size = v2(3, 2)});
}

// One material colours all of a tree, so the trunk's vertices tint the leaves' green to brown.
static void add_tree_mesh(City *city, bool poplar)
{
    Shapes shapes = shapes_start();
    shapes.color = v3(0.2f, 0.11f, 0.35f);
    shapes_lathe(&shapes,
                 &(Lathe){RINGS({0.32f, 0, 0}, {0.2f, 4, 0.4f}), .sides = 3, .smooth = true});
    shapes.color = v3(1, 1, 1);
    if (poplar) {
        shape_crown(&shapes, v3(0, 6.2f, 0), 1.9f, 5, &city->random);
    } else {
        shape_crown(&shapes, v3(-0.5f, 5.9f, 0), 2.8f, 2.8f, &city->random);
        shape_crown(&shapes, v3(1.5f, 4.6f, 0.4f), 2.1f, 1.9f, &city->random);
    }
    shapes_finish(&shapes, city->scene, poplar ? "poplar" : "tree");
}

static void add_foliage(City *city, Rgb color)
{
    Image image = paint_start(64, 64, rgb_scale(color, 0.75f));
    for (int i = 0; i < 260; i++) {
        const float x = random_between(&city->random, 0, 64);
        const float y = random_between(&city->random, 0, 64);
        paint_leaf(&image, v2(x, y), v2(x + 5, y + 3), 2, rgb_vary(color, 0.2f, &city->random));
    }
    paint_finish(image, city->scene);
}

// Its arm reaches along +z, over the road.
static uint32_t add_lamp_mesh(Scene *scene)
{
    Shapes shapes = shapes_start();
    shapes.color = rgb_linear(0x485058);
    shapes_lathe(&shapes,
                 &(Lathe){RINGS({0.15f, 0, 0}, {0.08f, 7, 0}), .sides = 3, .smooth = true});
    shapes.color = rgb_linear(0xb0b4b8);
    shapes_box(&shapes, (Box){v3(-0.16f, 6.95f, -0.2f), v3(0.16f, 7.1f, 1.9f)});
    return shapes_finish(&shapes, scene, "lamp");
}

static void add_boat_mesh(Scene *scene, Rgb hull)
{
    const vec3s rim[] = {v3(-1.5f, 0.9f, 3), v3(0, 0.9f, 6), v3(1.5f, 0.9f, 3), v3(1.3f, 0.9f, -5),
                         v3(-1.3f, 0.9f, -5)};
    Shapes shapes = shapes_start();
    shapes.color = rgb_linear(hull);
    for (size_t i = 0; i < LENGTH(rim); i++) {
        const vec3s a = rim[i], b = rim[(i + 1) % LENGTH(rim)], keel = v3(0.8f, -0.2f, 0.85f);
        shapes_polygon(&shapes, (vec3s[]){glms_vec3_mul(a, keel), glms_vec3_mul(b, keel), b, a},
                       NULL, 4);
    }
    shapes.color = rgb_linear(0xc8a878);
    shapes_polygon(&shapes, rim, NULL, LENGTH(rim));
    shapes.color = rgb_linear(0xf0ece4);
    shapes_block(&shapes, (Box){v3(-1, 0.9f, -3.4f), v3(1, 2, 1.4f)});
    shapes_finish(&shapes, scene, "boat");
}

void city_stock_props(City *city)
{
    static const Rgb leaves[] = {0x6a9a3c, 0x558838, 0x86a63e, 0x4a7c3c,
                                 0x7aa040, 0x5e9240, 0xd0a038};
    static const Rgb hulls[] = {0xf0f0ea, 0x284878, 0xa83028};
    Scene *scene = city->scene;
    city->materials.plain = paint_plain(scene, 0xffffff, 0.7f);
    city->materials.foliage = stock_of(scene->materials, LENGTH(leaves));
    for (size_t i = 0; i < LENGTH(leaves); i++)
        add_foliage(city, leaves[i]);
    city->meshes.trees = stock_of(scene->meshes, TREE_SHAPES);
    for (int i = 0; i < TREE_SHAPES; i++)
        add_tree_mesh(city, i == 0);
    city->meshes.boats = stock_of(scene->meshes, LENGTH(hulls));
    for (size_t i = 0; i < LENGTH(hulls); i++)
        add_boat_mesh(scene, hulls[i]);
    city->meshes.lamp = add_lamp_mesh(scene);
}

void city_add_tree(City *city, Tile *tile, vec3s position, float scale)
{
    scale *= random_between(&city->random, 0.8f, 1.2f);
    tile_add_scaled(tile, stock_take(&city->meshes.trees), stock_take(&city->materials.foliage),
                    position, scale, &city->random);
}
