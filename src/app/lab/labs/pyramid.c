#include "app/lab/cases.h"
#include "app/lab/hiding.h"
#include "app/lab/labs/labs.h"
#include "app/lab/scenes.h"
#include "base/random.h"

// Two levels of a texture that is larger than the part in use, as the pyramid's is. The rest holds
// a depth that no right answer can return.
enum { SIDE = 16, LEVELS = 2, MOST_CASES = SIDE * SIDE };
static const int32_t SIZES[LEVELS][2] = {{13, 10}, {6, 5}};
static const float UNUSED = 0.001f;

enum { RIGHT, NEAREST, AVERAGE, ONE_TEXEL, NO_CLAMP, LEVEL_0, NEVER, ALWAYS, MISTAKE_COUNT };

static const char *const MISTAKES[MISTAKE_COUNT] = {
    [NEAREST] = "keeping the nearest depth: with reversed Z the farthest is the smallest",
    [AVERAGE] = "an average, as for a mipmap: it closes gaps that objects are seen through",
    [ONE_TEXEL] = "one texel of the four",
    [NO_CLAMP] = "reading past `size` in the last row or column of an odd level",
    [LEVEL_0] = "always reading level 0",
    [NEVER] = "keeping everything: 0 is infinitely far, and hides nothing",
    [ALWAYS] = "keeping nothing: 1 is the near plane, and hides everything",
};

static float depth_at(int32_t level, int32_t x, int32_t y)
{
    if (x >= SIZES[level][0] || y >= SIZES[level][1])
        return UNUSED;
    return random_between(&(Random){(uint32_t)((level * SIDE + y) * SIDE + x)}, 0.1f, 0.9f);
}

static float answer(const TexelCase *it, int mistake)
{
    float least = 1, most = 0, sum = 0;
    for (int32_t i = 0; i < (mistake == ONE_TEXEL ? 1 : 4); i++) {
        const int32_t slack = mistake == NO_CLAMP ? SIDE : -1;
        const float depth = depth_at(mistake == LEVEL_0 ? 0 : it->level,
                                     MIN(it->texel[0] * 2 + i % 2, it->size[0] + slack),
                                     MIN(it->texel[1] * 2 + i / 2, it->size[1] + slack));
        least = fminf(least, depth);
        most = fmaxf(most, depth);
        sum += depth;
    }
    if (mistake == NEVER || mistake == ALWAYS)
        return mistake == ALWAYS;
    return mistake == NEAREST ? most : mistake == AVERAGE ? sum / 4 : least;
}

static void fill_depths(Gpu *gpu, Texture *texture)
{
    texture_reserve(gpu, texture, (TextureDesc){GL_R32F, SIDE, SIDE, .levels = LEVELS});
    for (int32_t level = 0; level < LEVELS; level++) {
        const int32_t side = SIDE >> level;
        float depths[SIDE * SIDE];
        for (int32_t i = 0; i < side * side; i++)
            depths[i] = depth_at(level, i % side, i / side);
        glTextureSubImage2D(texture->name, level, 0, 0, side, side, GL_RED, GL_FLOAT, depths);
    }
}

// The first case that is not answered as the mistake would answer it, or NULL.
static const TexelCase *first_unlike(const TexelCase *cases, uint32_t count, int mistake)
{
    for (const TexelCase *it = cases; it < cases + count; it++) {
        // Forgetting the clamp too shows only at the edge, so other mistakes are known without it.
        const bool at_edge =
            2 * it->texel[0] + 1 == it->size[0] || 2 * it->texel[1] + 1 == it->size[1];
        const bool counts = !at_edge || mistake == RIGHT || mistake == NO_CLAMP;
        if (counts && !(fabsf(it->depth - answer(it, mistake)) < 1e-6f))
            return it;
    }
    return NULL;
}

static bool check_reduce(Attempt *attempt, Error *error)
{
    TexelCase cases[MOST_CASES];
    uint32_t count = 0;
    for (int32_t level = 0; level < LEVELS; level++)
        for (int32_t y = 0; 2 * y < SIZES[level][1]; y++)
            for (int32_t x = 0; 2 * x < SIZES[level][0]; x++)
                cases[count++] = (TexelCase){level, {SIZES[level][0], SIZES[level][1]}, {x, y}, 0};
    fill_depths(&attempt->r->gpu, attempt->depths);
    const bool ran = probe(attempt, "labs/reduce.comp", cases, count, sizeof *cases, error);
    const TexelCase *wrong = ran ? first_unlike(cases, count, RIGHT) : NULL;
    if (!wrong)
        return ran;

    for (int mistake = RIGHT + 1; mistake < MISTAKE_COUNT; mistake++)
        if (!first_unlike(cases, count, mistake))
            looks_like(attempt, MISTAKES[mistake]);
    return failure(error, "reduce is %.4g, not %.4g, for texel %d,%d over level %d of size %dx%d",
                   (double)wrong->depth, (double)answer(wrong, RIGHT), wrong->texel[0],
                   wrong->texel[1], wrong->level, wrong->size[0], wrong->size[1]);
}

const Lab PYRAMID_LAB = {.folder = "10-pyramid",
                         .title = "The Hi-Z pyramid",
                         .files = {{"occlusion/reduce.glsl", "reduce", .stub = "return 1;"}},
                         .check_alone = check_reduce,
                         .scene = &WALLS,
                         .check_camera = check_hiding};
