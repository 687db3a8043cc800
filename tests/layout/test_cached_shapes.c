// With a cache, a scene's shapes are always those that it gets without one.
#include "support/test.h"

#include <string.h>

#include "base/cache.h"
#include "lib/layout/cache/excerpt.h"
#include "lib/layout/cache/stored_shape.h"
#include "lib/layout/materials/features.h"
#include "lib/layout/shapes.h"
#include "support/folders.h"
#include "support/meshes.h"
#include "support/scenes.h"

// Of all that the shapes hold.
static Hash build(const Scene *scene, const char *folder)
{
    Shape *shapes;
    Error error;
    assert_ok(shapes_build(&shapes, scene, (ShapeOptions){true, true, folder}, &error), error);
    uint8_t *bytes = NULL;
    for (const Shape *shape = shapes; shape < shapes + count_of(shapes); shape++) {
        shape_put(&bytes, shape);
        if (shape->paged) {
            PUT_ARRAY(&bytes, shape->paged->pages);
            PUT_ARRAY(&bytes, shape->paged->code);
        }
    }
    const Hash hash = hash_of(bytes, arrlenu(bytes));
    arrfree(bytes);
    shapes_free(shapes);
    return hash;
}

// Returns how many entries the scene added.
static uint32_t assert_cache_changes_nothing(const Scene *scene, const char *folder)
{
    const uint32_t before = file_count(folder);
    const Hash expected = build(scene, NULL);
    assert_true(hash_equals(build(scene, folder), expected));
    const uint32_t after = file_count(folder);
    assert_true(hash_equals(build(scene, folder), expected));
    assert_int_equal(file_count(folder), after);
    return after - before;
}

TEST(a_change_builds_again_only_what_it_touches)
{
    const char *folder = scratch_path("changes");
    Scene scene = scene_empty();
    add_material(&scene, material_plain(v3(1, 1, 1)));
    add_material(&scene, material_plain(v3(1, 1, 1)));
    scene.materials[1].maps[MAP_BASE_COLOR] =
        map_of_image(add_image(&scene, 1, 1, (uint8_t[]){9, 99, 199, 255}));
    add_at(&scene, add_mesh(&scene, make_bumpy_ball(4, BALL_SMOOTH)), 0, v3(0, 50, 0), 1);
    add_at(&scene, add_mesh(&scene, make_tile(8, 0.2f)), 1, v3(0, 0, 0), 1);
    add_at(&scene, add_mesh(&scene, make_quad(1)), 0, v3(90, 0, 0), 1);
    // Each count has the scene's index, in which the quad is too.
    assert_int_equal(assert_cache_changes_nothing(&scene, folder), 3);
    scene.meshes[0].vertices[5].position.x += 0.01f;
    assert_int_equal(assert_cache_changes_nothing(&scene, folder), 2);
    scene.images[0].pixels[0]++;
    assert_int_equal(assert_cache_changes_nothing(&scene, folder), 2);
    scene.materials[0].base_color[1] = 0;
    assert_int_equal(assert_cache_changes_nothing(&scene, folder), 2);
    scene.objects[2].transform.rows[0][3] = 80;
    assert_int_equal(assert_cache_changes_nothing(&scene, folder), 1);
    scene.objects[2].transform.rows[0][3] = 0; // through the tile
    assert_int_equal(assert_cache_changes_nothing(&scene, folder), 2);
    scene_free(&scene);
}

typedef struct {
    Mesh mesh;
    uint32_t reads;
    bool is_gone;
    const char *watched;    // a folder, or NULL,
    uint32_t files_at_read; // and how many files it had
} Original;

static bool read_original(void *context, Mesh *whole, Error *error)
{
    Original *original = context;
    original->reads++;
    original->files_at_read = original->watched ? file_count(original->watched) : 0;
    for (uint32_t i = 0; i < count_of(original->mesh.vertices); i++)
        mesh_copy_vertex(whole, &original->mesh, i);
    for (uint32_t i = 0; i < count_of(original->mesh.indices); i++)
        arrput(whole->indices, original->mesh.indices[i]);
    return !original->is_gone || failure(error, "it is gone");
}

static void close_original(void *context)
{
    (void)context;
}

static Mesh open_excerpt(Original *original, const char *folder, bool may_keep)
{
    Mesh excerpt;
    Error error;
    const MeshSource source = {.read = read_original, .close = close_original, .context = original};
    assert_ok(excerpt_open(&excerpt, source, folder, may_keep, &error), error);
    return excerpt;
}

static Scene open_scene(Original *original, const char *folder, bool may_keep)
{
    Scene scene = scene_empty();
    add_material(&scene, material_plain(v3(1, 1, 1)));
    add_at(&scene, add_mesh(&scene, open_excerpt(original, folder, may_keep)), 0, v3(0, 0, 0), 1);
    return scene;
}

// Returns how often the mesh was read.
static uint32_t start(Original *original, const char *folder, Hash *shapes)
{
    original->reads = 0;
    Scene scene = open_scene(original, folder, true);
    *shapes = build(&scene, folder);
    scene_free(&scene);
    return original->reads;
}

static void damage_largest(const char *folder, size_t from_end)
{
    char **names = os_list_folder(folder);
    for (uint32_t i = 0; i < count_of(names); i++) {
        char *path = format_text("%s/%s", folder, names[i]);
        Bytes file;
        Error error;
        assert_ok(os_read_file(path, SIZE_MAX, &file, &error), error);
        if (file.size > 200000) {
            file.data[file.size - from_end] ^= 1;
            assert_ok(os_write_file(path, file.data, file.size, &error), error);
        }
        free(file.data);
        free(path);
    }
    texts_free(names);
}

TEST(a_second_start_reads_no_mesh_unless_a_page_is_damaged)
{
    const char *folder = scratch_path("pages");
    Original original = {.mesh = make_tile(160, 0.2f)};
    Hash first, later;
    assert_int_equal(start(&original, folder, &first), 1);
    assert_int_equal(start(&original, folder, &later), 0);
    assert_true(hash_equals(first, later));
    damage_largest(folder, 5000);
    assert_int_equal(start(&original, folder, &later), 1);
    assert_true(hash_equals(first, later));
    assert_int_equal(start(&original, folder, &later), 0);
    mesh_free(&original.mesh);
}

TEST(meshes_that_do_not_fit_together_are_read_and_built_in_turn)
{
    const char *folder = scratch_path("in turn");
    Original originals[3];
    Scene scene = scene_empty();
    add_material(&scene, material_plain(v3(1, 1, 1)));
    for (uint32_t i = 0; i < LENGTH(originals); i++) {
        originals[i] = (Original){.mesh = make_tile(8 + i, 0.2f), .watched = folder};
        const Mesh excerpt = open_excerpt(&originals[i], NULL, false);
        excerpt.source->key.low = i;
        excerpt.source->triangle_count = MOST_TRIANGLES_HELD / 2;
        add_at(&scene, add_mesh(&scene, excerpt), 0, v3(2 * (float)i, 0, 0), 1);
    }
    const Hash first = build(&scene, folder);
    for (uint32_t i = 0; i < LENGTH(originals); i++)
        assert_int_equal(originals[i].files_at_read, i / 2 * 2);
    assert_true(hash_equals(build(&scene, NULL), first));
    scene_free(&scene);
    for (uint32_t i = 0; i < LENGTH(originals); i++)
        mesh_free(&originals[i].mesh);
}

TEST(a_source_that_is_gone_is_an_error)
{
    Original original = {.mesh = make_tile(8, 0.2f)};
    Scene scene = open_scene(&original, NULL, false);
    original.is_gone = true;
    Shape *shapes;
    Error error;
    assert_false(shapes_build(&shapes, &scene, (ShapeOptions){true, true, NULL}, &error));
    assert_contains(error.text, "it is gone");
    scene_free(&scene);
    mesh_free(&original.mesh);
}

TEST(an_excerpt_has_the_box_the_border_and_the_features_of_its_mesh)
{
    enum { CELLS = 200 };
    Mesh mesh = make_tile(CELLS, 0.3f);
    mesh.vertices[12345].color[1] = 7;
    mesh.vertices[23456].normal = v3(0, 0, 0);
    Mesh excerpt = excerpt_of(&mesh);
    assert_true(count_of(excerpt.indices) < count_of(mesh.indices) / 20);
    const Box box = mesh_box(&excerpt), expected = mesh_box(&mesh);
    assert_true(glms_vec3_eqv(box.low, expected.low) && glms_vec3_eqv(box.high, expected.high));
    assert_int_equal(mesh_features(&excerpt), mesh_features(&mesh));
    uint32_t on_border = 0;
    for (uint32_t i = 0; i < count_of(excerpt.vertices); i++) {
        const vec3s position = excerpt.vertices[i].position;
        on_border += fmaxf(fabsf(position.x), fabsf(position.z)) > 0.999f;
    }
    assert_int_equal(on_border, 4 * CELLS);
    mesh_free(&excerpt);
    mesh_free(&mesh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_change_builds_again_only_what_it_touches),
        cmocka_unit_test(a_second_start_reads_no_mesh_unless_a_page_is_damaged),
        cmocka_unit_test(meshes_that_do_not_fit_together_are_read_and_built_in_turn),
        cmocka_unit_test(a_source_that_is_gone_is_an_error),
        cmocka_unit_test(an_excerpt_has_the_box_the_border_and_the_features_of_its_mesh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
