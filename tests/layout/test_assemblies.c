// Which meshes form an assembly, and what its stand-in gives each of them.
#include "support/test.h"

#include "lib/layout/cache/stored_shape.h"
#include "lib/layout/cluster/triangle.h"
#include "lib/layout/lod/survey.h"
#include "lib/layout/shapes.h"
#include "support/meshes.h"
#include "support/scenes.h"

enum { SHELL, CORE, KNOB, PARTS };

// A ball with a smaller one inside, and a mirrored and stretched one that sticks out of its side.
static Scene make_copies(uint32_t count)
{
    Scene scene = scene_empty();
    const Transform places[PARTS] = {transform_identity(),
                                     placed(v3(0, 0, 0), v3(0.5f, 0.5f, 0.5f)),
                                     placed(v3(1, 0, 0), v3(-0.8f, 0.4f, 0.4f))};
    for (uint32_t part = 0; part < PARTS; part++) {
        add_mesh(&scene, make_bumpy_ball(5, BALL_SMOOTH));
        add_material(&scene, material_plain(v3(0.5f, 0.2f * (float)part, 0.1f)));
    }
    for (uint32_t copy = 0; copy < count; copy++) {
        const Transform placement =
            transform_upright(v3(10 * (float)copy, 0, 0), (float)copy, v3(2, 2, 2));
        for (uint32_t part = 0; part < PARTS; part++)
            add_object(&scene, part, part, transform_multiply(&placement, &places[part]));
    }
    return scene;
}

// A bit for each mesh that is a part. Frees the scene.
static uint32_t parts_of(Scene scene)
{
    Survey *survey = survey_scene(&scene);
    const Assembly *assemblies = survey_assemblies(survey);
    assert_true(count_of(assemblies) <= 1);
    uint32_t bits = 0;
    for (uint32_t i = 0; assemblies && i < count_of(assemblies->parts); i++)
        bits |= 1u << assemblies->parts[i].mesh;
    survey_free(survey);
    scene_free(&scene);
    return bits;
}

TEST(a_part_stands_in_the_same_place_in_every_copy)
{
    assert_int_equal(parts_of(make_copies(20)), 7);
    assert_int_equal(parts_of(make_copies(7)), 0);
    enum { MOVED, TURNED, GLASS, ANIMATED, MISSING };
    for (int change = MOVED; change <= MISSING; change++) {
        Scene scene = make_copies(20);
        const uint32_t object = 19 * PARTS + KNOB;
        Transform *transform = &scene.objects[object].transform;
        const Transform half_turn = transform_upright(v3(0, 0, 0), GLM_PIf, v3(1, 1, 1));
        Material glass = scene.materials[KNOB];
        glass.transmission = 1;
        if (change == MOVED)
            transform->rows[1][3] += 0.05f;
        else if (change == TURNED)
            *transform = transform_multiply(transform, &half_turn);
        else if (change == GLASS)
            scene.objects[object].material = add_material(&scene, glass);
        else if (change == ANIMATED)
            arrput(scene.movers, ((Mover){.object = object}));
        else
            arrsetlen(scene.objects, object);
        assert_int_equal(parts_of(scene), 1 << SHELL | 1 << CORE);
    }
}

static Shape *build(const Scene *scene, const char *folder)
{
    Shape *shapes;
    Error error;
    assert_ok(shapes_build(&shapes, scene, (ShapeOptions){true, true, folder}, &error), error);
    return shapes;
}

// Of the level that is drawn where a pixel has this size.
static uint32_t triangles_at(const LodChain *chain, float pixel)
{
    uint32_t level = chain->level_count - 1;
    while (chain->levels[level].error >= pixel)
        level--;
    return chain->levels[level].index_count / 3;
}

TEST(a_hidden_part_goes_from_afar_but_not_from_nearby_or_behind_glass)
{
    enum { SOLID, BLENDED, CUT_OUT, GLASS };
    for (int shell = SOLID; shell <= GLASS; shell++) {
        Scene scene = make_copies(8);
        scene.materials[SHELL].transmission = shell == GLASS;
        scene.materials[SHELL].alpha_mode = shell == BLENDED   ? ALPHA_BLEND
                                            : shell == CUT_OUT ? ALPHA_MASK
                                                               : ALPHA_OPAQUE;
        Shape *shapes = build(&scene, NULL);
        assert_int_equal(triangles_at(&shapes[CORE].chain, 0.2f) == 0, shell == SOLID);
        assert_true(triangles_at(&shapes[CORE].chain, 0.05f) > 0);
        assert_in_range(triangles_at(&shapes[SHELL].chain, 1), 8, 150);
        shapes_free(shapes);
        scene_free(&scene);
    }
}

static float volume_of(const LodChain *chain, uint32_t level)
{
    float volume = 0;
    for (uint32_t i = 0; i < chain->levels[level].index_count; i += 3) {
        const Triangle t = triangle_of(chain->vertices, level_indices(chain, level) + i);
        volume += glms_vec3_dot(t.corners[0], glms_vec3_cross(t.corners[1], t.corners[2])) / 6;
    }
    return volume;
}

// With one material, only their vertices tell the parts' triangles apart.
TEST(each_share_is_in_its_parts_own_space_bounds_and_clusters)
{
    Scene scene = make_copies(8);
    for (uint32_t i = 0; i < count_of(scene.objects); i++)
        scene.objects[i].material = 0;
    Shape *shapes = build(&scene, NULL);
    for (const Shape *shape = shapes; shape < shapes + PARTS; shape++) {
        const LodChain *chain = &shape->chain;
        const Cluster *cluster = shape->clusters;
        for (uint32_t level = 0; level < chain->level_count; level++) {
            const uint32_t *indices = level_indices(chain, level);
            const uint32_t count = chain->levels[level].index_count;
            assert_true(level == 0 || chain->levels[level].error > chain->levels[level - 1].error);
            assert_true(shape == &shapes[CORE] || volume_of(chain, level) > 1);
            float outward = 0;
            for (uint32_t i = 0; i < count; i++) {
                const Vertex *vertex = &chain->vertices[indices[i]];
                const vec3s offset = glms_vec3_sub(vertex->position, shape->bounds.center);
                assert_true(glms_vec3_norm(offset) <= shape->bounds.radius);
                assert_true(
                    glms_vec3_max(glms_vec3_sub(glms_vec3_abs(offset), shape->bounds.extent)) <= 0);
                outward += glms_vec3_dot(vertex->normal, glms_vec3_normalize(offset));
            }
            assert_true(count < 3 * 12 || outward >= 0.9f * (float)count);
            assert_true(shape->bounds.radius < 2);
            uint32_t clustered = 0;
            for (uint32_t i = 0; i < shape->cluster_counts[level]; i++)
                clustered += cluster++->triangle_count;
            assert_int_equal(clustered, count / 3);
        }
    }
    shapes_free(shapes);
    scene_free(&scene);
}

static Hash digest(const Scene *scene, const char *folder)
{
    Shape *shapes = build(scene, folder);
    uint8_t *bytes = NULL;
    for (uint32_t i = 0; i < count_of(shapes); i++)
        shape_put(&bytes, &shapes[i]);
    const Hash hash = hash_of(bytes, arrlenu(bytes));
    arrfree(bytes);
    shapes_free(shapes);
    return hash;
}

TEST(the_cache_keeps_the_shares_whichever_of_its_files_is_lost)
{
    const char *folder = scratch_path("cache");
    Scene scene = make_copies(8);
    const Hash expected = digest(&scene, folder);
    char **names = os_list_folder(folder);
    assert_int_equal(count_of(names), 2 * PARTS + 1);
    for (uint32_t i = 0; i < count_of(names); i++) {
        char *path = format_text("%s/%s", folder, names[i]);
        remove(path);
        free(path);
        assert_true(hash_equals(digest(&scene, folder), expected));
    }
    texts_free(names);

    // Without the shell, the core must not get its empty level from the cache.
    for (uint32_t i = SHELL; i < count_of(scene.objects); i += PARTS)
        scene.objects[i].transform.rows[1][3] = 50;
    assert_true(hash_equals(digest(&scene, folder), digest(&scene, NULL)));
    scene_free(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_part_stands_in_the_same_place_in_every_copy),
        cmocka_unit_test(a_hidden_part_goes_from_afar_but_not_from_nearby_or_behind_glass),
        cmocka_unit_test(each_share_is_in_its_parts_own_space_bounds_and_clusters),
        cmocka_unit_test(the_cache_keeps_the_shares_whichever_of_its_files_is_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
