// The scene: an island of hexagonal tiles. Both samples hold a copy of this file, and include it
// after their records.
#include <stb/stb_perlin.h>

#ifndef VARIANTS
#define VARIANTS 5 // meshes, and materials, of each kind: 5 makes 400 batches, and 25 makes 10,000
#endif

// clang-format off
enum { SEA, SHALLOWS, SAND, GRASS, FIELD, WOODS, ROCK, SNOW,
       PINE, OAK, MAPLE, HOUSE, TOWER, BOAT, CLOUD, BALLOON, KINDS };
enum { OBJECTS = 100000, MATERIALS = KINDS * VARIANTS, BATCHES = MATERIALS * VARIANTS,
       TEXELS = 32, MIP_LEVELS = 3 };

// A mesh is an outline of (radius, height) points, turned about the vertical axis. The first
// segment has the colour `side`, and the others `top`, in sRGB. An outline ends at radius 0.
#define TILE 6, {{1, -12}, {1, -.1f}, {.9f, 0}}
#define TREE 6, {{.1f, -.2f}, {.08f, .4f}, {.5f, .55f}, {.6f, .95f}, {.38f, 1.35f}, {0, 1.5f}}
static const struct { uint32_t side, top; float variety; int sides; vec2 outline[8]; }
LOOKS[KINDS] = {
    [SEA]      = {0x0b7fa6, 0x0b7fa6, .05f, TILE}, [SHALLOWS] = {0x27b4bc, 0x27b4bc, .1f, TILE},
    [SAND]     = {0xc9a877, 0xeed9a4, .08f, TILE}, [GRASS]    = {0x86884a, 0x8cb84a, .2f, TILE},
    [FIELD]    = {0xa8884c, 0xdcbb52, .30f, TILE}, [WOODS]    = {0x566040, 0x4f8a45, .2f, TILE},
    [ROCK]     = {0x77737a, 0x858488, .08f, TILE}, [SNOW]     = {0xd0d8ec, 0xffffff, .0f, TILE},
    [OAK]      = {0x5d4230, 0x66a338, .40f, TREE}, [MAPLE]    = {0x5d4230, 0xe07a2c, .5f, TREE},
    [PINE]     = {0x5d4230, 0x2a6b48, .30f, 6,
                  {{.1f, -.2f}, {.1f, .3f}, {.55f, .3f}, {.22f, 1}, {.4f, .95f}, {0, 2}}},
    [HOUSE]    = {0xfbefdc, 0xcc5236, .40f, 4, {{.7f, 0}, {.7f, .8f}, {.88f, .75f}, {0, 1.5f}}},
    [TOWER]    = {0xf3e7d6, 0x3f6fa8, .30f, 8, {{.6f, 0}, {.5f, 2.8f}, {.75f, 2.8f}, {0, 4.4f}}},
    [BOAT]     = {0x7a4a30, 0xffffff, .10f, 3,
                  {{.4f, 0}, {.7f, .25f}, {.1f, .3f}, {.55f, .45f}, {0, 2}}},
    [CLOUD]    = {0xffffff, 0xffffff, .00f, 7,
                  {{0, -.3f}, {.8f, -.25f}, {1, .1f}, {.65f, .5f}, {0, .65f}}},
    [BALLOON]  = {0x5d4230, 0xf0483c, 1.0f, 12,
                  {{.1f, -1.6f}, {.2f, -1.3f}, {.8f, -.5f}, {1, 0}, {.9f, .5f}, {.5f, .9f}, {0, 1}}},
};
// clang-format on

typedef struct {
    Vertex vertices[MATERIALS * 128];
    uint32_t indices[MATERIALS * 512], vertex_count, index_count, object_count;
    uint8_t texels[MATERIALS][TEXELS][TEXELS][4]; // linear RGBA
    Material materials[MATERIALS];
    Batch batches[BATCHES];
    Object objects[OBJECTS];
    float radii[KINDS]; // about the origin, of the largest mesh of each kind
} Scene;

static const vec4 SUN = {-.80f, .42f, -.4285f};

// The next of a fixed sequence of random numbers.
static float between(float low, float high)
{
    static uint32_t state;
    state = state * 1664525 + 1013904223;
    return glm_lerp(low, high, (float)(state >> 8) / (1 << 24));
}

static float noise(float x, float z, float size)
{
    return stb_perlin_fbm_noise3(x / size, size + .4f, z / size, 2, .5f, 4);
}

static float ground(float x, float z)
{
    const float out = hypotf(x, z), ridges = 1 - 1.1f * fabsf(noise(x, z, 42));
    return .5f + 10 * noise(x, z, 55) + 66 * expf(-powf(out / 52, 1.5f)) * ridges -
           powf(out / 225, 10);
}

static Batch add_mesh(Scene *scene, int kind)
{
    Batch mesh = {.first_index = scene->index_count, .base_vertex = (int32_t)scene->vertex_count};
    const uint32_t ring = (uint32_t)LOOKS[kind].sides + 1, quad[] = {0, 1, ring, ring, 1, ring + 1};
    const float stretch = between(.8f, 1.25f);
    for (uint32_t i = 0; i < 2 || LOOKS[kind].outline[i - 1][0] > 0; i++)
        for (uint32_t side = 0; side < ring; side++) {
            const float *point = LOOKS[kind].outline[i];
            const float angle = 2 * GLM_PIf * (float)side / (float)(ring - 1);
            Vertex vertex = {{point[0] * sinf(angle), point[1] * stretch, point[0] * cosf(angle)},
                             {(float)side, i ? 1 - .5f / (float)i : 0}};
            scene->vertices[scene->vertex_count++] = vertex;
            scene->radii[kind] = fmaxf(scene->radii[kind], glm_vec3_norm(vertex.position));
            for (int corner = 0; i > 0 && side > 0 && corner < 6; corner++)
                scene->indices[scene->index_count++] = (i - 1) * ring + side - 1 + quad[corner];
        }
    mesh.index_count = scene->index_count - mesh.first_index;
    return mesh;
}

// The side darkens towards its foot. Buildings get windows, and balloons stripes.
static void paint(uint8_t texels[TEXELS][TEXELS][4], int kind)
{
    const float tint[] = {between(-.6f, .6f), between(-1, 1), between(-.5f, .5f)};
    for (int y = 0; y < TEXELS; y++)
        for (int x = 0; x < TEXELS; x++) {
            const bool top = y >= TEXELS / 2, middle = x >= 10 && x < 22;
            const bool window = (kind == HOUSE || kind == TOWER) && middle && y > 5 && y < 12;
            const bool stripe = kind == BALLOON && top && middle;
            const uint32_t rgb = stripe ? 0xfff4e0 : top ? LOOKS[kind].top : LOOKS[kind].side;
            const float shade = window ? .1f : fminf(.55f + (float)y / TEXELS, 1);
            for (int c = 0; c < 3; c++) {
                const float linear = powf((float)(rgb >> (16 - 8 * c) & 255) / 255, 2.2f);
                const float tinted = top && !stripe ? expf(tint[c] * LOOKS[kind].variety) : 1;
                texels[y][x][c] = (uint8_t)(255 * fminf(linear * tinted * shade, 1));
            }
        }
}

static void add_object(Scene *scene, int kind, vec3 at, float scale)
{
    if (scene->object_count == OBJECTS)
        return;
    Object *object = &scene->objects[scene->object_count++];
    glm_translate_make(object->model, at);
    glm_rotate_y(object->model, kind > SNOW ? between(0, 7) : 0, object->model);
    glm_scale_uni(object->model, scale);
    glm_vec4(at, fabsf(scale) * scene->radii[kind], object->sphere);
    object->batch = (uint32_t)(kind * VARIANTS * VARIANTS + (int)between(0, VARIANTS * VARIANTS));
    object->sunlight = 1; // less where the ground rises into the line towards the sun
    for (int step = 1; step < 10; step++) {
        const float t = (float)(step * step + 1);
        const float gap = at[1] + t * SUN[1] - ground(at[0] + t * SUN[0], at[2] + t * SUN[2]);
        object->sunlight = glm_clamp(.6f + 6 * gap / t, 0, object->sunlight);
    }
}

static void add_tile(Scene *scene, float x, float z)
{
    const float y = ground(x, z), wet = noise(x, z, 31), high = y + 12 * wet;
    const int shore = y < -.7f ? SEA : y < 0 ? SHALLOWS : SAND;
    const int lowland = wet > .05f || y > 7 ? WOODS : wet < -.3f ? FIELD : GRASS;
    const int kind = y < .5f ? shore : high > 27 ? SNOW : high > 15 ? ROCK : lowland;
    vec3 at = {x, fmaxf(floorf(2 * y) / 2 + .3f, .06f), z}; // in terraces
    if (y > -1.5f)
        add_object(scene, kind, at, 1);
    if (kind == GRASS && noise(x, z, 23) > between(.15f, .7f))
        add_object(scene, between(0, 1) < .05f ? TOWER : HOUSE, at, 1);
    if (kind == SEA && y > -4 && between(0, 1) < .006f)
        add_object(scene, BOAT, at, 1);
}

static void build_scene(Scene *scene)
{
    for (int i = 0; i < MATERIALS; i++) {
        const int kind = i / VARIANTS;
        paint(scene->texels[i], kind);
        scene->materials[i].gloss = kind == SEA || kind == SHALLOWS ? 1 : 0;
        scene->materials[i].glow = kind == CLOUD ? .5f : 0;
        Batch batch = add_mesh(scene, kind); // paired with each material of its kind
        for (int j = kind * VARIANTS; j < (kind + 1) * VARIANTS; j++) {
            batch.material = (uint32_t)j;
            scene->batches[j * VARIANTS + i % VARIANTS] = batch;
        }
    }
    add_object(scene, CLOUD, (vec3){0, 0, 0}, -3000); // the sky: inside out, and hidden by haze
    add_object(scene, SEA, (vec3){0, 0, 0}, 2000);
    for (int row = -170; row < 170; row++)
        for (int column = -150; column < 150; column++)
            add_tile(scene, sqrtf(3) * ((float)column + (row % 2 ? .5f : 0)), 1.5f * (float)row);
    // Trees, clouds and balloons over random tiles make up the number.
    for (const uint32_t tiles = scene->object_count; scene->object_count < OBJECTS;) {
        const Object *tile = &scene->objects[(int)between(2, (float)tiles - 1)];
        vec3 at = {tile->sphere[0], tile->sphere[1], tile->sphere[2]};
        const float dry = noise(at[0], at[2], 19) - at[1] / 25, chance = between(0, 1);
        at[0] += between(-.6f, .6f);
        at[2] += between(-.6f, .6f);
        const uint32_t kind = tile->batch / (VARIANTS * VARIANTS);
        if (noise(at[0], at[2], 37) > .42f && hypotf(at[0], at[2]) > 70 && chance < .3f)
            add_object(scene, CLOUD, (vec3){at[0], 58 + 9 * chance, at[2]}, between(2, 6));
        else if (chance > .9993f)
            add_object(scene, BALLOON, (vec3){at[0], at[1] + between(10, 28), at[2]}, 1.8f);
        else if (kind == WOODS || (kind == GRASS && chance < .04f))
            add_object(scene, dry > .1f ? MAPLE : dry > -.15f ? OAK : PINE, at, between(.6f, 1.2f));
    }
}

// Circles the mountain. `from_behind` moves the eye away, but leaves the planes that cull.
static Frame fly(double seconds, int width, int height, bool from_behind)
{
    const float angle = (float)seconds / 25 + 5.25f;
    Frame frame = {.eye = {190 * cosf(angle), 32, 190 * sinf(angle)},
                   .sun = {SUN[0], SUN[1], SUN[2]}};
    vec3 target = {45 * cosf(angle + 1), 3, 45 * sinf(angle + 1)};
    mat4 view, projection;
    glm_perspective(glm_rad(45), (float)width / fmaxf((float)height, 1), 1, 5000, projection);
    glm_lookat(frame.eye, target, GLM_YUP, view);
    glm_mat4_mul(projection, view, frame.view_projection);
    glm_frustum_planes(frame.view_projection, frame.planes);
    if (from_behind) {
        glm_vec3_mul(frame.eye, (vec3){1.35f, 3.5f, 1.35f}, frame.eye);
        glm_lookat(frame.eye, target, GLM_YUP, view);
        glm_mat4_mul(projection, view, frame.view_projection);
    }
    return frame;
}
