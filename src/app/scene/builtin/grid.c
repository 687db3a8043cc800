// Small prisms in rows on a square, in a chosen number of batches.
#include "app/scene/builtin/kit/paint.h"
#include "app/scene/builtin/kit/shapes.h"
#include "app/scene/builtin/scenes.h"
#include "base/parallel.h"

enum { DEFAULT_BATCHES = 400, MAX_MATERIALS = 200, SPACING = 3 };

typedef struct {
    Object *objects;
    uint32_t side, batches, materials;
} Grid;

// 12 to 24 triangles: too few to simplify, so a batch stays one command.
static void add_prism(Scene *scene, uint32_t index)
{
    Random random = {index};
    const float base = random_between(&random, 0.6f, 1);
    const float top = random_between(&random, 0.3f, 0.9f);
    const float height = random_between(&random, 0.4f, 0.9f);
    const uint32_t sides = 4 + index % 4;
    Shapes shapes = shapes_start();
    shapes_lathe(&shapes, &(Lathe){RINGS({base, -height, 0}, {top, height, 0}), .sides = sides,
                                   .capped = true, .uv_size = v2((float)sides, 1)});
    shapes_finish(&shapes, scene, "prism");
}

static void add_pattern(Scene *scene, uint32_t index)
{
    static const Rgb colors[] = {0xe4572e, 0xf3a712, 0x2e86ab, 0x57a773,
                                 0x8e5ea2, 0x17bebb, 0xd7436b};
    Random random = {index};
    const Rgb color = rgb_vary(colors[index % LENGTH(colors)], 0.15f, &random);
    Image image = paint_start(32, 32, color);
    const int width = 4 + 2 * (int)random_below(&random, 13);
    const int height = 4 + 2 * (int)random_below(&random, 9);
    paint_box(&image, 16 - width / 2, 16 - height / 2, width, height,
              rgb_mix(color, 0xffffff, 0.7f));
    paint_grain(&image, 0.02f, &random);
    paint_finish(image, scene);
}

static void place_objects(void *context, uint32_t first, uint32_t end)
{
    const Grid *grid = context;
    const float middle = (float)(grid->side - 1) / 2;
    for (uint32_t i = first; i < end; i++) {
        // Each run of `batches` objects holds every batch once, from a start of its own.
        const uint64_t start = random_bits(&(Random){i / grid->batches});
        const uint32_t batch = (uint32_t)((start + i) % grid->batches), row = i / grid->side;
        const vec3s cell = v3((float)(i % grid->side) - middle, 0, (float)row - middle);
        const float yaw = random_between(&(Random){i}, 0, 2 * GLM_PIf);
        grid->objects[i] = (Object){
            .transform = transform_upright(glms_vec3_scale(cell, SPACING), yaw, v3(1, 1, 1)),
            .mesh = batch / grid->materials,
            .material = batch % grid->materials};
    }
}

// From above the middle, the view keeps a wedge of about 90 degrees. One that reaches 0.32 of the
// square's width covers 8% of it, whichever way the camera turns. The objects' own size adds a rim.
static void add_camera(Scene *scene, float width)
{
    const float reach = fmaxf(0.325f * width - SPACING, 2 * SPACING);
    const vec3s eye = v3(0, 1.5f + 0.1f * reach, 0);
    const vec3s target = glms_vec3_add(eye, v3(0.35f, -0.38f, -1));
    arrput(scene->cameras, camera_looking_at(eye, target, glm_rad(60), 0.1f));
    builtin_set_weather(scene, v3(-0.6f, 0.65f, 0.45f), reach);
}

Scene grid_build(const BuiltinOptions *options)
{
    Scene scene = scene_empty();
    Grid grid = {.side = (uint32_t)ceil(sqrt(MAX(options->objects, 1))),
                 .batches = options->batches ? options->batches : DEFAULT_BATCHES};
    grid.batches = MIN(grid.batches, MAX(options->objects, 1));
    grid.materials = MIN(1 + (uint32_t)sqrt(grid.batches - 1), MAX_MATERIALS);
    for (uint32_t i = 0; i < grid.materials; i++)
        add_pattern(&scene, i);
    for (uint32_t i = 0; (uint64_t)i * grid.materials < grid.batches; i++)
        add_prism(&scene, i);

    arrsetlen(scene.objects, options->objects);
    grid.objects = scene.objects;
    parallel_slices(options->objects, place_objects, &grid);
    add_camera(&scene, (float)grid.side * SPACING);
    return scene;
}
