// Each kind of fault that levels of detail can have, held against full detail from many distances.
#include "support/gpu.h"

#include <string.h>

#include "app/methods/methods.h"
#include "app/scene/scatter.h"
#include "app/verify/verify.h"
#include "support/meshes.h"
#include "support/scenes.h"

// Moves the part into the mesh.
static void append(Mesh *mesh, Mesh part, vec3s center, vec3s scale)
{
    const uint32_t first = count_of(mesh->vertices);
    for (uint32_t i = 0; i < count_of(part.vertices); i++) {
        Vertex vertex = part.vertices[i];
        vertex.position = glms_vec3_add(center, glms_vec3_mul(vertex.position, scale));
        arrput(mesh->vertices, vertex);
    }
    for (uint32_t i = 0; i < count_of(part.indices); i++)
        arrput(mesh->indices, first + part.indices[i]);
    mesh_free(&part);
}

static void add_colored(Scene *scene, Mesh mesh, vec3s color)
{
    add_object(scene, add_mesh(scene, mesh), add_material(scene, material_plain(color)),
               transform_identity());
}

static Scene scene_of(Mesh mesh, vec3s color)
{
    Scene scene = scene_empty();
    add_colored(&scene, mesh, color);
    return scene;
}

static Viewpoint viewpoint_from(vec3s eye)
{
    return (Viewpoint){.camera = camera_looking_at(eye, glms_vec3_zero(), glm_rad(50), 0.05f),
                       .width = 240,
                       .height = 180};
}

// From `eye`, and from up to 38 times as far. Returns the share of the triangles that the farthest
// picture draws.
static double assert_loaded_faithful(LoadedScene *loaded, vec3s eye)
{
    Settings settings = settings_default();
    settings.shadows = false;
    BlockTally tally = {0};
    Error error;
    Viewpoint viewpoint;
    for (uint32_t i = 0; i < 10; i++) {
        viewpoint = viewpoint_from(glms_vec3_scale(eye, powf(1.5f, (float)i)));
        assert_ok(check_blocks(loaded, &settings, &viewpoint, i, &tally, &error), error);
    }
    assert_ok(check_block_share(&settings, &tally, &error), error);
    const uint64_t drawn = gpu_draw(loaded, &settings, &viewpoint).drawn_triangles;
    settings.lod_error = 0;
    return (double)drawn / (double)gpu_draw(loaded, &settings, &viewpoint).drawn_triangles;
}

static double assert_faithful(Scene scene, vec3s eye)
{
    return assert_loaded_faithful(gpu_load(scene), eye);
}

// Six thin boxes, whose corners all lie on each other.
static Mesh make_hut(void)
{
    Mesh hut = {0};
    for (int side = 0; side < 6; side++) {
        vec3s center = glms_vec3_zero(), extent = glms_vec3_one();
        center.raw[side / 2] = side % 2 ? 0.98f : -0.98f;
        extent.raw[side / 2] = 0.02f;
        append(&hut, make_cube(1), center, extent);
    }
    return hut;
}

TEST(thin_walls_stay)
{
    assert_faithful(scene_of(make_hut(), v3(0.8f, 0.2f, 0.1f)), v3(2, 1.5f, 3));
    Mesh on_a_plain = make_hut();
    append(&on_a_plain, make_cube(1), v3(400, -1.1f, 400), v3(100, 0.1f, 100));
    assert_faithful(scene_of(on_a_plain, v3(0.8f, 0.2f, 0.1f)), v3(-2, 1.5f, -3));
}

// Another mesh's triangles between two values of x, a little higher.
static Mesh strip_over(Mesh mesh, float half_width, float lift)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count_of(mesh.indices); i += 3) {
        if (fabsf(mesh.vertices[mesh.indices[i]].position.x) < half_width) {
            memmove(&mesh.indices[kept], &mesh.indices[i], 3 * sizeof *mesh.indices);
            kept += 3;
        }
    }
    arrsetlen(mesh.indices, kept);
    for (Vertex *vertex = mesh.vertices; vertex < mesh.vertices + count_of(mesh.vertices); vertex++)
        vertex->position = v3_along(vertex->position, vertex->normal, lift);
    return mesh;
}

TEST(a_layer_stays_on_top)
{
    const uint32_t cells[] = {40, 160}; // a chain, and a hierarchy
    for (size_t i = 0; i < LENGTH(cells); i++) {
        Scene road = scene_of(make_tile(cells[i], 0.1f), v3(0.2f, 0.8f, 0.2f));
        add_colored(&road, strip_over(make_tile(cells[i], 0.1f), 0.2f, 0.0003f),
                    v3(0.02f, 0.02f, 0.02f));
        assert_faithful(road, v3(0.5f, 2, 1.5f));
    }
    Scene label = scene_of(make_bumpy_ball(16, BALL_SMOOTH), v3(0.9f, 0.9f, 0.9f));
    add_colored(&label, strip_over(make_bumpy_ball(16, BALL_SMOOTH), 0.6f, 0.003f), v3(0.6f, 0, 0));
    assert_faithful(label, v3(0, 1, 4));
}

TEST(bars_and_gaps_keep_their_coverage)
{
    Mesh fence = {0}, wall = {0};
    for (int i = 0; i < 100; i++)
        append(&fence, make_cube(1), v3(0.04f * (float)(i - 50), 0, 0), v3(0.007f, 1, 0.007f));
    assert_faithful(scene_of(fence, v3(0.02f, 0.02f, 0.02f)), v3(1, 0.3f, 4));
    for (int row = -15; row < 15; row++)
        for (int column = -10; column < 10; column++)
            append(&wall, make_cube(1), v3(0.2f * (float)column, 0.08f * (float)row, 0),
                   v3(0.09f, 0.032f, 0.03f));
    assert_faithful(scene_of(wall, v3(0.4f, 0.05f, 0.02f)), v3(0, 0, 4));
}

TEST(a_field_of_small_things_keeps_its_coverage_with_few_triangles)
{
    for (int leaves = 0; leaves < 2; leaves++) {
        Scene scene = scene_empty();
        Material material = material_plain(v3(0.5f, 0.15f, 0.05f));
        material.double_sided = leaves;
        add_material(&scene, material);
        add_mesh(&scene, leaves ? make_cards(200, 0.3f) : make_bumpy_ball(6, BALL_SMOOTH));
        Random random = {3};
        for (int i = 0; i < 400; i++) {
            const vec3s position = random_point(&random, 20);
            add_object(&scene, 0, 0, transform_upright(position, (float)i, glms_vec3_one()));
        }
        assert_true(assert_faithful(scene, v3(10, 20, 60)) < 0.4);
    }
}

// A ball with a label, a core that never shows, and a mirrored knob.
TEST(a_field_of_assemblies_is_faithful_and_every_method_draws_its_empty_levels)
{
    Scene scene = scene_of(make_bumpy_ball(5, BALL_SMOOTH), v3(0.8f, 0.8f, 0.8f));
    add_colored(&scene, strip_over(make_bumpy_ball(5, BALL_SMOOTH), 0.5f, 0.01f), v3(0.6f, 0, 0));
    add_colored(&scene, make_bumpy_ball(6, BALL_SMOOTH), v3(0, 0, 1));
    scene.objects[2].transform = placed(v3(0, 0, 0), v3(0.8f, 0.8f, 0.8f));
    add_colored(&scene, make_bumpy_ball(3, BALL_SMOOTH), v3(0, 0.3f, 0));
    scene.objects[3].transform = placed(v3(1, 0, 0), v3(-0.6f, 0.3f, 0.3f));
    Error error;
    assert_ok(scene_scatter(&scene, 16, &error), error);
    LoadedScene *loaded = gpu_load(scene);
    assert_loaded_faithful(loaded, v3(5, 6, 15));
    uint32_t fewest = 0;
    for (uint32_t i = 0; i < 4; i++) {
        const LodChain *chain = &loaded->layout.shapes[i].chain;
        fewest += chain->levels[chain->level_count - 1].index_count / 3;
    }
    assert_in_range(fewest, 8, 300); // of about 950

    const LodChain *core = &loaded->layout.shapes[2].chain;
    assert_int_equal(core->levels[core->level_count - 1].index_count, 0);
    const Viewpoint viewpoint = viewpoint_from(v3(10, 12, 30));
    Settings settings = settings_default();
    settings.show = SHOW_IDS;
    gpu_draw(loaded, &settings, &viewpoint);
    const Image expected = renderer_read_color(loaded->renderer);
    for (const Method *const *method = METHODS; *method; method++) {
        if (!method_can_run(*method, loaded->renderer, &error))
            continue;
        settings.method = *method;
        gpu_draw(loaded, &settings, &viewpoint);
        const Image image = renderer_read_color(loaded->renderer);
        assert_true(share_differing(&image, &expected, 0) < 0.001);
        free(image.pixels);
    }
    free(expected.pixels);
}

TEST(no_crack_opens_between_the_parts_of_a_closed_surface)
{
    Scene scene = scene_empty();
    Mesh ball = make_bumpy_ball(24, BALL_SMOOTH);
    for (uint32_t part = 0; part < 3; part++) {
        Mesh mesh = {0};
        for (uint32_t i = 0; i < count_of(ball.indices); i++) {
            const vec3s first = ball.vertices[ball.indices[i - i % 3]].position;
            if ((uint32_t)(9 + 3 * first.x + 2 * first.y) % 3 == part)
                arrput(mesh.indices, mesh_copy_vertex(&mesh, &ball, ball.indices[i]));
        }
        add_colored(&scene, mesh, glms_vec3_one());
    }
    mesh_free(&ball);
    LoadedScene *loaded = gpu_load(scene);
    Settings settings = settings_default();
    settings.show = SHOW_IDS;
    for (int distance = 3; distance <= 9; distance++) {
        const Viewpoint viewpoint = viewpoint_from(v3(0, 0, (float)distance));
        assert_true(gpu_draw(loaded, &settings, &viewpoint).drawn_triangles <
                    UINT64_C(12) * 24 * 24);
        const Image ids = renderer_read_color(loaded->renderer);
        const float radius = 0.85f * 90 / tanf(glm_rad(25)) / (float)distance;
        for (uint32_t y = 0; y < ids.height; y++)
            for (uint32_t x = 0; x < ids.width; x++)
                if (hypotf((float)x - 120, (float)y - 90) < radius)
                    assert_true(object_of_color(&ids.pixels[(size_t)4 * (y * ids.width + x)]) < 3);
        free(ids.pixels);
    }
}

// Half of the walls are missing from the level, and its error is only a wall's thickness.
TEST(verify_catches_a_level_that_has_lost_a_wall)
{
    LoadedScene *loaded = gpu_load(scene_of(make_hut(), v3(0.8f, 0.2f, 0.1f)));
    const Settings settings = settings_default();
    const Viewpoint viewpoint = viewpoint_from(v3(2, 3, 3));
    Tally tally;
    Error error;
    assert_ok(verify_scene(loaded, &settings, &viewpoint, 10, &tally, &error), error);
    assert_int_equal(tally.blocks.blocks, 10 * 20 * 15);

    GpuBatch *batches = loaded->layout.batches;
    assert_true(count_of(batches) > 1);
    for (uint32_t level = 1; level < count_of(batches); level++) {
        batches[level] = batches[0];
        batches[level].index_count = 3 * 36;
        batches[level].error = 0.04f * (float)level;
    }
    assert_ok(loaded_scene_upload(loaded, gpu_programs(), &error), error);
    assert_false(verify_scene(loaded, &settings, &viewpoint, 10, &tally, &error));
    assert_non_null(strstr(error.text, "levels of detail change the block at pixel"));
    assert_true(tally.blocks.worst > 24);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(thin_walls_stay),
        cmocka_unit_test(a_layer_stays_on_top),
        cmocka_unit_test(bars_and_gaps_keep_their_coverage),
        cmocka_unit_test(a_field_of_small_things_keeps_its_coverage_with_few_triangles),
        cmocka_unit_test(a_field_of_assemblies_is_faithful_and_every_method_draws_its_empty_levels),
        cmocka_unit_test(no_crack_opens_between_the_parts_of_a_closed_surface),
        cmocka_unit_test(verify_catches_a_level_that_has_lost_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
