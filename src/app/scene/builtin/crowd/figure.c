#include "app/scene/builtin/crowd/figure.h"

#include "app/scene/builtin/kit/paint.h"
#include "app/scene/builtin/kit/shapes.h"

// Each limb has two joints, the upper one first; the second side's follow the first's.
enum { PELVIS, CHEST, LEGS, ARMS = LEGS + 4, JOINT_COUNT = ARMS + 4 };
enum { STRIDES_PER_LAP = 7, KEYS_PER_STRIDE = 8, KEYS = STRIDES_PER_LAP * KEYS_PER_STRIDE + 1 };

// Heights in metres. The figure faces +z.
#define KNEE 0.5f
#define HIP 0.92f
#define ELBOW 1.13f
#define SHOULDER 1.42f

typedef struct {
    vec3s skin, hair, top, trousers, shoes;
    bool skirt, short_sleeves, long_hair, hat;
    float build;
} Outfit;

static void add_part(Shapes *shapes, vec3s color, int joint, Lathe lathe)
{
    shapes->color = color;
    shapes->joint = (uint16_t)joint;
    lathe.smooth = true;
    shapes_lathe(shapes, &lathe);
}

// Shares the vertices at a height between a joint and the next, so that the skin bends there.
static void blend_at(Shapes *shapes, uint32_t first_vertex, float height, int joint)
{
    for (uint32_t i = first_vertex; i < count_of(shapes->mesh.vertices); i++)
        for (uint32_t k = 0; k < 2 && shapes->mesh.vertices[i].position.y == height; k++)
            mesh_influences(&shapes->mesh, i)[k] = (Influence){(uint32_t)joint + k, 0.5f};
}

static void add_limbs(Shapes *shapes, const Outfit *outfit, int side)
{
    const float way = side ? -1 : 1;
    const int leg = LEGS + 2 * side, arm = ARMS + 2 * side;
    const vec3s legs = outfit->skirt ? outfit->skin : outfit->trousers;
    uint32_t first = count_of(shapes->mesh.vertices);
    shapes_move(shapes, v3(way * 0.085f, 0, 0), 0);
    add_part(shapes, legs, leg + 1,
             (Lathe){RINGS({0.045f, 0.06f, 0.2f}, {0.066f, KNEE, 0}), .sides = 5});
    add_part(shapes, legs, leg, (Lathe){RINGS({0.066f, KNEE, 0}, {0.092f, HIP, 0}), .sides = 5});
    blend_at(shapes, first, KNEE, leg);
    shapes->color = outfit->shoes;
    shapes->joint = (uint16_t)(leg + 1);
    const Box upper = {v3(-0.04f, 0, -0.06f), v3(0.04f, 0.09f, 0.06f)};
    shapes_slopes(shapes, (Box){v3(-0.05f, 0.01f, -0.07f), v3(0.05f, 0, 0.19f)}, upper, v2(1, 1));
    shapes_top(shapes, upper, 1);

    first = count_of(shapes->mesh.vertices);
    shapes_move(shapes, v3(way * (0.195f * outfit->build + 0.025f), 0, 0), 0);
    add_part(shapes, outfit->skin, arm + 1,
             (Lathe){RINGS({0, 0.76f, 0}, {0.038f, 0.87f, 0}), .sides = 4});
    add_part(shapes, outfit->short_sleeves ? outfit->skin : outfit->top, arm + 1,
             (Lathe){RINGS({0.038f, 0.87f, 0}, {0.05f, ELBOW, 0}), .sides = 4});
    add_part(
        shapes, outfit->top, arm,
        (Lathe){RINGS({0.05f, ELBOW, 0}, {0.062f, SHOULDER - 0.02f, 0}, {0, SHOULDER + 0.04f, 0}),
                .sides = 4});
    blend_at(shapes, first, ELBOW, arm);
}

static void add_trunk(Shapes *shapes, const Outfit *outfit)
{
    const float waist = 0.165f * outfit->build, chest = 0.215f * outfit->build, belt = 1.02f;
    const Ring hem = outfit->skirt ? (Ring){0.29f, 0.56f, 0} : (Ring){0.195f, 0.86f, 0};
    add_part(
        shapes, outfit->trousers, PELVIS,
        (Lathe){RINGS(hem, {waist, belt, 0}), .sides = 6, .squash = outfit->skirt ? 0.15f : 0.35f});
    add_part(shapes, outfit->top, CHEST,
             (Lathe){RINGS({waist + 0.035f, belt - 0.06f, 0.2f}, {chest, SHOULDER - 0.03f, 0},
                           {0.04f, 1.51f, 0}),
                     .sides = 6, .squash = 0.35f});
    add_part(
        shapes, outfit->skin, CHEST,
        (Lathe){RINGS({0.04f, 1.48f, 0.4f}, {0.088f, 1.57f, 0}, {0.098f, 1.67f, 0}, {0, 1.75f, 0}),
                .sides = 6});
    shapes_move(shapes, v3(0, 0, -0.028f), 0);
    if (outfit->hat)
        add_part(shapes, outfit->shoes, CHEST,
                 (Lathe){RINGS({0, 1.67f, 0}, {0.2f, 1.68f, 0}, {0.11f, 1.71f, 0}, {0.09f, 1.8f, 0},
                               {0, 1.81f, 0}),
                         .sides = 6});
    else
        add_part(shapes, outfit->hair, CHEST,
                 (Lathe){RINGS({0.09f, outfit->long_hair ? 1.44f : 1.59f, 0}, {0.118f, 1.69f, 0},
                               {0.08f, 1.765f, 0}, {0, 1.785f, 0}),
                         .sides = 6});
}

static Outfit choose_outfit(Random *random)
{
    static const Rgb skins[] = {0xf0c8a8, 0xe0ac84, 0xc08858, 0x8c5a38, 0x603c28};
    static const Rgb hairs[] = {0x201814, 0x40281c, 0x6c4424, 0x9c7440, 0x302420, 0x807c78};
    static const Rgb tops[] = {0xd8402c, 0xf0b428, 0x2870b8, 0xf0ece0, 0x2c9c84, 0xe87c38,
                               0xe890a4, 0x303c58, 0x78b4dc, 0xf4f0ea, 0x8c3c4c, 0x88a848};
    static const Rgb trousers[] = {0x30446c, 0x282830, 0xb8a47c, 0x4c6c98, 0x585c60, 0xe0d8c8};
    static const Rgb shoes[] = {0x282420, 0xe8e0cc, 0x6c4830};
    Outfit outfit;
    outfit.skirt = random_below(random, 4) == 0;
    outfit.short_sleeves = random_below(random, 2) == 0;
    outfit.long_hair = outfit.skirt || random_below(random, 4) == 0;
    outfit.hat = random_below(random, 8) == 0;
    outfit.build = random_between(random, 0.88f, 1.1f);
    outfit.skin = rgb_linear(PICK(random, skins));
    outfit.hair = rgb_linear(PICK(random, hairs));
    outfit.top = rgb_linear(rgb_vary(PICK(random, tops), 0.1f, random));
    outfit.trousers = rgb_linear(outfit.skirt ? PICK(random, tops) : PICK(random, trousers));
    outfit.shoes = rgb_linear(PICK(random, shoes));
    return outfit;
}

uint32_t figure_add_mesh(Scene *scene, Random *random)
{
    const Outfit outfit = choose_outfit(random);
    Shapes shapes = shapes_start();
    shapes.mesh.influence_count = 2;
    add_trunk(&shapes, &outfit);
    add_limbs(&shapes, &outfit, 0);
    add_limbs(&shapes, &outfit, 1);
    return shapes_finish(&shapes, scene, "walker");
}

// Each joint's parent, and the height that it turns about.
static const struct {
    int parent;
    float height;
} skeleton[JOINT_COUNT] = {
    [PELVIS] = {-1, 0}, [CHEST] = {PELVIS, 0}, [LEGS] = {PELVIS, HIP},     {LEGS, KNEE},
    {PELVIS, HIP},      {LEGS + 2, KNEE},      [ARMS] = {CHEST, SHOULDER}, {ARMS, ELBOW},
    {CHEST, SHOULDER},  {ARMS + 2, ELBOW},
};

// About the sideways axis. What hangs below swings forward.
static versors swing(float angle)
{
    return glms_quat(-angle, 1, 0, 0);
}

// `cycle` is the angle through a stride of two steps.
static void turn_joints(versors turns[JOINT_COUNT][KEYS], int key, float cycle, float heading)
{
    turns[PELVIS][key] = glms_quat(heading, 0, 1, 0);
    turns[CHEST][key] = glms_quat(0.1f * sinf(cycle), 0, 1, 0);
    for (int side = 0; side < 2; side++) {
        const float angle = cycle + (float)side * GLM_PIf, lift = fmaxf(cosf(angle + 0.5f), 0);
        const int leg = LEGS + 2 * side, arm = ARMS + 2 * side;
        turns[leg][key] = swing(0.08f + 0.38f * sinf(angle));
        turns[leg + 1][key] = swing(-0.08f - 0.9f * lift * lift);
        turns[arm][key] = swing(-0.36f * sinf(angle));
        turns[arm + 1][key] = swing(0.35f - 0.2f * sinf(angle));
    }
}

static Transform raised(float height)
{
    return transform_upright(v3(0, height, 0), 0, v3(1, 1, 1));
}

uint32_t figure_add_walk(Scene *scene, float seconds_per_stride, float way)
{
    float times[KEYS];
    vec3s path[KEYS];
    versors turns[JOINT_COUNT][KEYS];
    for (int key = 0; key < KEYS; key++) {
        const float lap = 2 * GLM_PIf * (float)(key % (KEYS - 1)) / (KEYS - 1);
        const float cycle = lap * STRIDES_PER_LAP, dip = 0.022f * (cosf(2 * cycle) - 1);
        times[key] = seconds_per_stride * (float)key / KEYS_PER_STRIDE;
        path[key] = v3(-way * WALK_RADIUS * cosf(lap), dip, WALK_RADIUS * sinf(lap));
        turn_joints(turns, key, cycle, way * lap);
    }

    Animation *animation = &scene->animation;
    Joint joints[JOINT_COUNT];
    for (int i = 0; i < JOINT_COUNT; i++) {
        const int parent = skeleton[i].parent;
        AnimatedNode node = {
            .parent = i == PELVIS ? NO_NODE : joints[parent].node,
            .offset = raised(skeleton[i].height - (i == PELVIS ? 0 : skeleton[parent].height))};
        node.tracks[PLACEMENT_ROTATION] =
            animation_add_track(animation, times, (const float *)turns[i], KEYS, 4);
        if (i == PELVIS)
            node.tracks[PLACEMENT_TRANSLATION] =
                animation_add_track(animation, times, (const float *)path, KEYS, 3);
        joints[i] = (Joint){animation_add_node(animation, node), raised(-skeleton[i].height)};
    }
    arrput(scene->clips, animation_add_clip(animation, joints, JOINT_COUNT, NULL, 0));
    return count_of(scene->clips) - 1;
}
