#include "app/lab/scenes.h"

#include "app/lab/clearance.h"
#include "app/scene/builtin/builtin.h"
#include "app/scene/builtin/kit/paint.h"
#include "app/scene/builtin/kit/shapes.h"

enum { PLAIN_OBJECTS = 100000, PLAIN_CAMERAS = 100 };

static const float WIDE_MARGIN = 2e-3f;
static const float NARROW_MARGIN = 2e-5f; // still a hundred times a float's rounding

static void add_colors(Scene *scene, uint32_t count)
{
    static const Rgb COLORS[] = {0xe4572e, 0xf3a712, 0x2e86ab, 0x57a773, 0x8e5ea2};
    Random random = {1};
    for (uint32_t i = 0; i < count; i++)
        paint_plain(scene, rgb_vary(COLORS[i % LENGTH(COLORS)], 0.2f, &random), 0.8f);
}

// Their origins are not their centres.
static void add_cones(Scene *scene)
{
    for (uint32_t sides = 3; sides < 6; sides++) {
        Shapes shapes = shapes_start();
        shapes_lathe(&shapes,
                     &(Lathe){RINGS({0.7f, 0, 0}, {0, 1.4f, 0}), .sides = sides, .capped = true});
        shapes_finish(&shapes, scene, "shape");
    }
}

static void add_ball(Scene *scene, uint32_t bands, float lumps)
{
    Ring *rings = allocate(bands + 1, sizeof *rings);
    for (uint32_t i = 0; i <= bands; i++) {
        const float angle = GLM_PIf * (float)i / (float)bands;
        rings[i] = (Ring){i % bands ? sinf(angle) : 0, -cosf(angle), 0};
    }
    Shapes shapes = shapes_start();
    shapes_lathe(&shapes,
                 &(Lathe){rings, bands + 1, .sides = 2 * bands, .smooth = true, .lumps = lumps});
    shapes_finish(&shapes, scene, "shape");
    free(rings);
}

static vec3s random_point(Random *random, Box box)
{
    vec3s point;
    for (int i = 0; i < 3; i++)
        point.raw[i] = random_between(random, box.low.raw[i], box.high.raw[i]);
    return point;
}

// Of any mesh and material that the scene has so far.
static void add_at_random(Scene *scene, uint32_t count, Box box, float least_scale,
                          float most_scale)
{
    Random random = {count};
    for (uint32_t i = 0; i < count; i++) {
        const vec3s position = random_point(&random, box);
        const float yaw = random_between(&random, 0, 2 * GLM_PIf);
        const float scale =
            least_scale * powf(most_scale / least_scale, random_between(&random, 0, 1));
        Object object = {.transform = transform_upright(position, yaw, v3(scale, scale, scale))};
        object.mesh = random_below(&random, count_of(scene->meshes));
        object.material = random_below(&random, count_of(scene->materials));
        arrput(scene->objects, object);
    }
}

static Camera *add_camera(Scene *scene, vec3s eye, vec3s target, float degrees)
{
    arrput(scene->cameras, camera_looking_at(eye, target, glm_rad(degrees), 0.1f));
    return &arrlast(scene->cameras);
}

static Scene build_field(void)
{
    Scene scene = scene_empty();
    add_colors(&scene, 30);
    add_cones(&scene);
    add_at_random(&scene, 500, box_upright(60, 60, -12, 12), 0.3f, 3);
    add_camera(&scene, v3(3, 2, 14), v3(0, 0, 0), 50);
    add_camera(&scene, v3(-9, -3, -4), v3(10, 2, 0), 120);
    Camera *sliced = add_camera(&scene, v3(20, 5, -20), v3(0, 0, 0), 80);
    sliced->near = 14;
    sliced->far = 30;
    Camera *orthographic = add_camera(&scene, v3(-5, 4, 6), v3(0, 0, 0), 0);
    orthographic->half_height = 8;
    orthographic->far = 20;
    add_camera(&scene, v3(0, 40, 0), v3(0, 80, -9), 60); // nothing but sky
    add_camera(&scene, v3(30, 60, 90), v3(0, 0, 0), 60); // everything
    remove_close_calls(&scene, &FIELD, WIDE_MARGIN);
    return scene;
}

static Scene build_boulders(void)
{
    Scene scene = scene_empty();
    add_colors(&scene, 3);
    add_ball(&scene, 8, 0.08f);
    add_at_random(&scene, 400, box_upright(70, 70, -3, 0), 0.2f, 2.5f);
    scene.draw_distance = 30;
    add_camera(&scene, v3(2, 5, 16), v3(0, 0, 0), 60);
    add_camera(&scene, v3(-12, 4, -3), v3(10, 0, 2), 100);
    add_camera(&scene, v3(20, 3, 20), v3(0, 0, 0), 25);
    remove_close_calls(&scene, &BOULDERS, WIDE_MARGIN);
    return scene;
}

static Scene build_patterns(void)
{
    Scene scene = builtin_find("grid")->build(&(BuiltinOptions){.objects = 36, .batches = 36});
    scene.draw_distance = scene.weather.haze_distance = 0;
    arrfree(scene.cameras);
    add_camera(&scene, v3(3, 4, 11), v3(0, 0, 3), 45);
    return scene;
}

static Scene build_walls(void)
{
    static const float ENDS[][2] = {{-30, -9.3f}, {-9, 11}, {11.13f, 30}};
    Scene scene = scene_empty();
    add_colors(&scene, 5);
    add_cones(&scene);
    add_at_random(&scene, 300, (Box){v3(-30, -12, -30), v3(30, 12, -3)}, 0.15f, 1.5f);
    for (size_t i = 1; i < LENGTH(ENDS); i++) // of which only a sliver shows
        add_at_random(&scene, 30 + (uint32_t)i,
                      (Box){v3(ENDS[i][0] - 1.5f, -12, -2), v3(ENDS[i][0] + 1.5f, 5, -1)}, 0.3f, 1);
    add_at_random(&scene, 12, (Box){v3(-8, -4, 3), v3(8, 4, 8)}, 0.3f, 1);
    const uint32_t grey = paint_plain(&scene, 0xb8b4ac, 0.9f);
    for (size_t i = 0; i < LENGTH(ENDS); i++) {
        Shapes shapes = shapes_start();
        shapes_box(&shapes, (Box){v3(ENDS[i][0], -14, -0.1f), v3(ENDS[i][1], 6, 0.1f)});
        const uint32_t mesh = shapes_finish(&shapes, &scene, "shape");
        arrput(scene.objects, ((Object){transform_identity(), mesh, .material = grey}));
    }
    add_camera(&scene, v3(1, 1, 22), v3(0, 0, 0), 55);
    add_camera(&scene, v3(-7, 9, 20), v3(-4, 2, 0), 55); // over the wall: much comes into view
    for (int step = 0; step < 3; step++)                 // a slit slides across the texels
        add_camera(&scene, v3(10 + 0.3f * (float)step, -2, 14), v3(12, -2, 0), 70);
    return scene;
}

static Scene build_plain(void)
{
    Scene scene = scene_empty();
    add_colors(&scene, 40);
    add_cones(&scene);
    add_ball(&scene, 8, 0.08f);
    const uint32_t boulder = count_of(scene.meshes) - 1;
    add_at_random(&scene, PLAIN_OBJECTS + PLAIN_OBJECTS / 20, box_upright(1000, 1000, 0, 0), 0.4f,
                  1.5f);
    for (uint32_t i = 0; i < count_of(scene.objects); i++) // few boulders, for software drivers
        scene.objects[i].mesh = i % 32 ? i % boulder : boulder;
    scene.draw_distance = 70;
    Random random = {PLAIN_CAMERAS};
    for (uint32_t i = 0; i < PLAIN_CAMERAS; i++) {
        const vec3s eye = random_point(&random, box_upright(900, 900, 3, 15));
        const vec3s aim = random_point(&random, box_upright(60, 60, -15, -3));
        add_camera(&scene, eye, glms_vec3_add(eye, aim), random_between(&random, 30, 90));
    }
    remove_close_calls(&scene, &PLAIN, NARROW_MARGIN);
    arrsetlen(scene.objects, MIN(count_of(scene.objects), PLAIN_OBJECTS));
    return scene;
}

static Scene build_globes(void)
{
    static const float SCALES[][3] = {
        {1.3f, 1.3f, 1.3f}, {2, 1, 1.4f}, {-1.3f, 2.2f, 1.3f}, {2, 2, 2}};
    Scene scene = scene_empty();
    add_colors(&scene, LENGTH(SCALES));
    add_ball(&scene, 40, 0);
    for (uint32_t i = 0; i < LENGTH(SCALES); i++) {
        const vec3s position = v3(3.6f * (float)i - 5.4f, 0, i % 2 ? -1.5f : 0);
        const vec3s scale = v3(SCALES[i][0], SCALES[i][1], SCALES[i][2]);
        arrput(scene.objects,
               ((Object){transform_upright(position, (float)i, scale), .material = i}));
    }
    add_camera(&scene, v3(0.5f, 2, 8), v3(0.5f, 0, 0), 70);
    add_camera(&scene, v3(-4.6f, 0.5f, 1.6f), v3(0, 0, -2), 120);
    add_camera(&scene, v3(4.4f, 1, 0.6f), v3(5.4f, 2, -1.5f), 100);
    return scene;
}

const LabScene FIELD = {build_field, 200, 150, .cull = CULL_FRUSTUM};
const LabScene SCANNED_FIELD = {build_field, 200, 150, CULL_FRUSTUM, .compaction = COMPACTION_SCAN};
const LabScene BOULDERS = {build_boulders, 200, 150, CULL_CORE, .lod_error = 1.5f};
const LabScene PATTERNS = {build_patterns, 200, 150, CULL_FRUSTUM, .judged_by_color = true};
// Wider than 256, so that the pyramid has every level that a test of 2 x 2 texels may ask for.
const LabScene WALLS = {build_walls, 301, 171, .cull = CULL_FRUSTUM | CULL_OCCLUSION};
const LabScene PLAIN = {build_plain, 128, 96, CULL_CORE, .lod_error = 1};
const LabScene GLOBES = {build_globes, 300, 225, .cull = CULL_FRUSTUM | CULL_CLUSTER};
