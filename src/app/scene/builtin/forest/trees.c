#include "app/scene/builtin/forest/trees.h"

#include "app/scene/builtin/kit/paint.h"
#include "app/scene/builtin/kit/shapes.h"

enum { TEXTURE_SIZE = 256, BARK_WIDTH = 32 };

typedef struct {
    bool needles, conical;
    float height, crown_base, radius;
    uint32_t cards;
    Rgb leaves, bark;
    const char *name;
} TreeShape;

static const TreeShape tree_shapes[SPECIES_COUNT] = {
    [SPRUCE] = {true, true, 21, 2.5f, 4.2f, 46, 0x3c6840, 0x584434, "spruce"},
    [FIR] = {true, true, 17, 1.5f, 3.8f, 42, 0x447858, 0x605448, "fir"},
    [PINE] = {true, false, 19, 11, 3.8f, 26, 0x587c3c, 0x94603c, "pine"},
    [LARCH] = {true, true, 18, 3, 3.6f, 40, 0xa8983c, 0x6c5038, "larch"},
    [OAK] = {false, false, 14, 3.5f, 5.6f, 44, 0x587f38, 0x54442f, "oak"},
    [BIRCH] = {false, false, 15, 4.5f, 3.4f, 32, 0xc8b044, 0xe0dcd0, "birch"},
    [MAPLE] = {false, false, 13, 3, 4.6f, 38, 0xbc6430, 0x584838, "maple"},
    [POPLAR] = {false, false, 20, 2.5f, 2.7f, 38, 0x84a040, 0x88806c, "poplar"},
};

// A spray that points up the texture: twigs to both sides, shorter towards the tip.
static void paint_bough(Image *image, const TreeShape *shape, Random *random)
{
    const float middle = (TEXTURE_SIZE + BARK_WIDTH) / 2.0f;
    for (int twig = 0; twig < 36; twig++) {
        const float up = (float)twig / 36, y = 244 - 212 * up;
        const float reach =
            96 * fminf(0.35f + 2.6f * up, 1.3f * (1.04f - up)) * random_between(random, 0.7f, 1);
        const vec2s tip = v2(middle + (twig % 2 ? reach : -reach), y - 0.45f * reach - 16);
        paint_leaf(image, v2(middle, y), tip, 4,
                   rgb_vary(rgb_scale(shape->leaves, 0.75f + 0.45f * up), 0.2f, random));
    }
}

// A round clump, thinner at its rim.
static void paint_clump(Image *image, const TreeShape *shape, Random *random)
{
    for (int leaf = 0; leaf < 330; leaf++) {
        const float angle = random_between(random, 0, 2 * GLM_PIf);
        const float out = powf(random_between(random, 0, 1), 0.6f) * (70 + 18 * sinf(5 * angle));
        const float pointing = angle + random_between(random, -1, 1);
        const vec2s base = v2((TEXTURE_SIZE + BARK_WIDTH) / 2.0f + out * cosf(angle),
                              TEXTURE_SIZE / 2.0f + 1.15f * out * sinf(angle));
        const vec2s tip = v2(base.x + 17 * cosf(pointing), base.y + 17 * sinf(pointing));
        const float light = 0.62f + 0.55f * (float)leaf / 330;
        paint_leaf(image, base, tip, shape->needles ? 2.5f : 4.5f,
                   rgb_vary(rgb_scale(shape->leaves, light), 0.14f, random));
    }
}

static uint32_t add_material(Scene *scene, const TreeShape *shape, Random *random)
{
    Image image = paint_start(TEXTURE_SIZE, TEXTURE_SIZE, shape->leaves);
    paint_erase(&image); // clear texels keep the leaves' colour, which filtering mixes in
    (shape->conical ? paint_bough : paint_clump)(&image, shape, random);
    for (int y = 0; y < TEXTURE_SIZE; y += 4)
        for (int x = 0; x < BARK_WIDTH; x += 4)
            paint_box(&image, x, y, 4, 4, rgb_vary(shape->bark, 0.18f, random));
    const uint32_t index = paint_finish(image, scene);
    Material *material = &scene->materials[index];
    material->alpha_mode = ALPHA_MASK;
    material->alpha_cutoff = 0.4f; // below a half, since mipmaps thin the leaves out
    material->double_sided = true;
    material->translucency = 0.5f;
    material->maps[MAP_BASE_COLOR].sampler = (Sampler){.wrap = {WRAP_CLAMP, WRAP_CLAMP}};
    return index;
}

// Normals point out of the crown, not out of the card, so that the crown is lit as one body.
static void add_card(Shapes *shapes, vec3s base, vec3s up, vec3s right, vec3s heart)
{
    const float left_edge = (BARK_WIDTH + 6.0f) / TEXTURE_SIZE;
    const uint32_t first = count_of(shapes->mesh.vertices);
    for (int corner = 0; corner < 4; corner++) {
        const bool far = corner == 1 || corner == 2, top = corner >= 2;
        const vec3s position = v3_along(v3_along(base, up, top), right, far ? 0.5f : -0.5f);
        const vec3s outwards = glms_vec3_normalize(glms_vec3_sub(position, heart));
        shapes_vertex(shapes, position, v3_along(outwards, v3(0, 1, 0), 0.5f),
                      v2(far ? 1 : left_edge, !top));
    }
    shapes_triangle(shapes, first, first + 1, first + 2);
    shapes_triangle(shapes, first, first + 2, first + 3);
}

// `share` runs from the crown's base to its top.
static void add_bough(Shapes *shapes, const TreeShape *shape, float share, vec3s outwards,
                      Random *random)
{
    const float length =
        shape->radius * (1.15f - 0.9f * share) * random_between(random, 0.85f, 1.15f);
    const float droop = random_between(random, 0.55f, 0.95f) + share;
    const float y = glm_lerp(shape->crown_base + 0.7f * shape->radius, shape->height, share);
    const vec3s along = glms_vec3_scale(v3(outwards.x, -droop, outwards.z), length);
    const vec3s right = v3(-outwards.z, random_between(random, -0.25f, 0.25f), outwards.x);
    add_card(shapes, v3(0, y, 0), along, glms_vec3_scale(right, 1.25f * length),
             v3(0, y - 1.2f * length, 0));
}

static void add_clump(Shapes *shapes, const TreeShape *shape, float share, vec3s outwards,
                      Random *random)
{
    const float half_height = (shape->height - shape->crown_base) / 2, rise = 1.85f * share - 0.85f;
    const vec3s heart = v3(0, shape->crown_base + half_height, 0);
    const vec3s direction = v3_along(v3(0, rise, 0), outwards, sqrtf(1 - rise * rise));
    const vec3s radii = v3(shape->radius, half_height, shape->radius);
    const vec3s center =
        v3_along(heart, glms_vec3_mul(direction, radii), random_between(random, 0.55f, 0.9f));
    vec3s facing = direction;
    for (int axis = 0; axis < 3; axis++)
        facing.raw[axis] += random_between(random, -0.55f, 0.55f);
    const float size = (2.2f + 0.5f * shape->radius) * random_between(random, 0.85f, 1.15f);
    const vec3s right = glms_vec3_scale_as(glms_vec3_cross(v3(0.1f, 1, 0), facing), size);
    const vec3s up = glms_vec3_scale_as(glms_vec3_cross(facing, right), size);
    add_card(shapes, v3_along(center, up, -0.5f), up, right, heart);
}

static uint32_t add_mesh(Scene *scene, const TreeShape *shape, Random *random)
{
    const float golden_angle = 2.39996f, girth = 0.02f * shape->height;
    Shapes shapes = shapes_start();
    shapes_lathe(&shapes, &(Lathe){RINGS({girth, -1.5f, 0}, {0, 0.95f * shape->height, 0.5f}),
                                   .sides = 4, .smooth = true, .uv_size = v2(0.06f, 1)});
    for (uint32_t card = 0; card < shape->cards; card++) {
        const float share = ((float)card + 0.5f) / (float)shape->cards;
        const float angle = golden_angle * (float)card + random_between(random, -0.3f, 0.3f);
        shapes.color = glms_vec3_fill(random_between(random, 0.75f, 1));
        (shape->conical ? add_bough : add_clump)(&shapes, shape, share,
                                                 v3(cosf(angle), 0, sinf(angle)), random);
    }
    shapes_shade_base(&shapes, 0.9f * shape->height, 0.7f);
    return shapes_finish(&shapes, scene, shape->name);
}

TreeModels trees_add(Scene *scene, Species species)
{
    Random random = {species};
    TreeModels models = {.material = add_material(scene, &tree_shapes[species], &random)};
    for (int i = 0; i < TREE_VARIANTS; i++)
        models.meshes[i] = add_mesh(scene, &tree_shapes[species], &random);
    return models;
}
