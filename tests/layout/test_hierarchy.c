#include "base/parallel.h"
#include "base/random.h"
#include "lib/layout/shapes.h"
#include "support/meshes.h"
#include "support/test.h"

typedef struct {
    vec3s eye, forward;
    float depth_per_error;
} CutView;

static bool acceptable(Deviation deviation, const CutView *view)
{
    const float depth = glms_vec3_dot(glms_vec3_sub(deviation.center, view->eye), view->forward);
    return deviation.error == 0 ||
           deviation.error * view->depth_per_error <= depth - deviation.radius;
}

// The GPU's rule. Returns an stb_ds array of indices.
static uint32_t *cut_for(const Hierarchy *hierarchy, const CutView *view, bool *mixed)
{
    uint32_t *cut = NULL;
    float least = INFINITY, most = 0;
    for (uint32_t i = 0; i < count_of(hierarchy->clusters); i++) {
        const HierarchyCluster *node = &hierarchy->clusters[i];
        if (!acceptable(node->own, view) || acceptable(node->parent, view))
            continue;
        for (uint32_t j = 0; j < 3 * node->cluster.triangle_count; j++)
            arrput(cut, hierarchy->indices[3 * node->cluster.first_triangle + j]);
        least = fminf(least, node->own.error);
        most = fmaxf(most, node->own.error);
    }
    *mixed = most > 2 * least;
    return cut;
}

static bool same_deviation(Deviation a, Deviation b)
{
    return glms_vec3_eqv(a.center, b.center) && a.radius == b.radius && a.error == b.error;
}

static void check_links(const Hierarchy *hierarchy, uint32_t index)
{
    const HierarchyCluster *node = &hierarchy->clusters[index];
    assert_true(node->parent.error > 0 && node->parent.error >= node->own.error);
    if (node->parent.error == FLT_MAX)
        return;
    assert_true(glms_vec3_distance(node->own.center, node->parent.center) + node->own.radius <=
                node->parent.radius);
    uint32_t parent = index + 1;
    while (parent < count_of(hierarchy->clusters) &&
           !same_deviation(hierarchy->clusters[parent].own, node->parent))
        parent++;
    assert_true(parent < count_of(hierarchy->clusters));
}

// Builds the hierarchy, and checks what must hold for any mesh.
static Hierarchy checked_hierarchy(const Mesh *mesh, uint32_t most_roots)
{
    const Hierarchy hierarchy = hierarchy_build(mesh, &(LodSetting){.uses_uvs = true}, true);
    uint32_t covered = 0, original = 0, roots = 0;
    for (uint32_t i = 0; i < count_of(hierarchy.clusters); i++) {
        const HierarchyCluster *node = &hierarchy.clusters[i];
        assert_int_equal(node->cluster.first_triangle, covered);
        covered += node->cluster.triangle_count;
        original = node->own.error == 0 ? covered : original;
        roots += node->parent.error == FLT_MAX;
        assert_cluster_holds(&node->cluster, hierarchy.chain.vertices, hierarchy.indices);
        check_links(&hierarchy, i);
        for (uint32_t j = 3 * node->cluster.first_triangle; j < 3 * covered; j++)
            assert_true(glms_vec3_distance(hierarchy.chain.vertices[hierarchy.indices[j]].position,
                                           node->own.center) <= node->own.radius * 1.0001f);
    }
    assert_int_equal(3 * covered, count_of(hierarchy.indices));
    assert_true(triangles_digest(hierarchy.indices, 3 * original) ==
                triangles_digest(mesh->indices, count_of(mesh->indices)));
    assert_in_range(roots, 1, most_roots);

    const LodLevel *levels = hierarchy.chain.levels;
    assert_in_range(hierarchy.chain.level_count, 1, MAX_LOD_LEVELS);
    for (uint32_t i = 1; i < hierarchy.chain.level_count; i++) {
        assert_true(levels[i].error > levels[i - 1].error);
        assert_in_range(levels[i].index_count, 3, levels[i - 1].index_count - 3);
    }
    return hierarchy;
}

static CutView random_cut_view(Random *random)
{
    CutView view = {.depth_per_error = expf(random_between(random, 1, 7.5f))};
    for (int axis = 0; axis < 3; axis++)
        view.forward.raw[axis] = random_between(random, -1, 1);
    view.forward = glms_vec3_normalize(view.forward);
    view.eye = glms_vec3_scale(view.forward, -expf(random_between(random, -1, 2)));
    return view;
}

TEST(every_cut_of_a_closed_mesh_is_closed)
{
    Random random = {9};
    for (BallKind kind = BALL_SMOOTH; kind <= BALL_FLAT; kind++) {
        Mesh mesh = make_bumpy_ball(kind == BALL_SMOOTH ? 80 : 40, kind);
        Hierarchy hierarchy = checked_hierarchy(&mesh, 1);
        const Vertex *vertices = hierarchy.chain.vertices;
        uint32_t mixed_cuts = 0;
        for (int i = 0; i < 100; i++) {
            const CutView view = random_cut_view(&random);
            bool mixed;
            uint32_t *cut = cut_for(&hierarchy, &view, &mixed);
            assert_true(count_of(cut) > 0 && is_closed(vertices, cut, count_of(cut)));
            assert_false(is_closed(vertices, cut, count_of(cut) - 3)); // the check can fail
            mixed_cuts += mixed;
            arrfree(cut);
        }
        assert_true(mixed_cuts > 30);
        const LodLevel *levels = hierarchy.chain.levels;
        for (uint32_t i = 0; i < hierarchy.chain.level_count; i++)
            assert_true(
                is_closed(vertices, level_indices(&hierarchy.chain, i), levels[i].index_count));
        assert_true(levels[hierarchy.chain.level_count - 1].index_count <= 3 * 64);
        assert_true(count_of(hierarchy.indices) < 2.1 * count_of(mesh.indices));
        hierarchy_free(&hierarchy);
        mesh_free(&mesh);
    }
}

TEST(hairline_gaps_do_not_widen)
{
    Mesh mesh = make_bumpy_ball(24, BALL_HAIRLINE);
    Hierarchy hierarchy = checked_hierarchy(&mesh, 1);
    bool mixed;
    uint32_t *cut = cut_for(&hierarchy, &(CutView){v3(0, 0, 9), v3(0, 0, -1), 50}, &mixed);
    assert_true(count_of(cut) > 0 && is_closed(hierarchy.chain.vertices, cut, count_of(cut)));
    arrfree(cut);
    hierarchy_free(&hierarchy);
    mesh_free(&mesh);
}

TEST(open_loose_and_tangled_meshes_get_valid_hierarchies)
{
    Mesh meshes[] = {make_tile(64, 0.1f), make_cards(3000, 0.05f), make_cube(24),
                     make_tangle(1500, 3000, 1), make_tangle(200, 1, 1)};
    const uint32_t most_roots[] = {1, 3000 / 32 / 2, 1, 1500 / 64 + 1,
                                   4}; // as far as they stay faithful
    for (size_t i = 0; i < LENGTH(meshes); i++) {
        Hierarchy hierarchy = checked_hierarchy(&meshes[i], most_roots[i]);
        hierarchy_free(&hierarchy);
        mesh_free(&meshes[i]);
    }
}

typedef struct {
    Mesh mesh;
    Hierarchy results[3];
} Race;

static void build_one(void *context, uint32_t index)
{
    Race *race = context;
    race->results[index] = hierarchy_build(&race->mesh, &(LodSetting){0}, true);
}

TEST(the_result_does_not_depend_on_threads)
{
    Race race = {.mesh = make_bumpy_ball(40, BALL_SMOOTH)};
    parallel_for(2, build_one, &race);
    build_one(&race, 2);
    const Hierarchy *first = &race.results[0];
    for (const Hierarchy *other = first + 1; other < first + LENGTH(race.results); other++) {
        assert_int_equal(count_of(first->indices), count_of(other->indices));
        assert_int_equal(count_of(first->clusters), count_of(other->clusters));
        assert_int_equal(count_of(first->chain.vertices), count_of(other->chain.vertices));
        assert_memory_equal(first->indices, other->indices, bytes_of(first->indices));
        assert_memory_equal(first->clusters, other->clusters, bytes_of(first->clusters));
        assert_memory_equal(first->chain.vertices, other->chain.vertices,
                            bytes_of(first->chain.vertices));
    }
    for (size_t i = 0; i < LENGTH(race.results); i++)
        hierarchy_free(&race.results[i]);
    mesh_free(&race.mesh);
}

TEST(a_hierarchy_stands_in_for_large_levels_only)
{
    Scene scene = scene_empty();
    arrput(scene.meshes, make_bumpy_ball(64, BALL_SMOOTH));
    arrput(scene.meshes, make_bumpy_ball(65, BALL_SMOOTH));
    Shape *shapes;
    Error error;
    assert_ok(shapes_build(&shapes, &scene, (ShapeOptions){true, true, NULL}, &error), error);
    assert_true(!shapes[0].paged && shapes[0].cluster_counts[0]);
    assert_true(shapes[1].paged && !shapes[1].cluster_counts[0]);
    assert_true(shapes[1].chain.level_count > 5);
    for (uint32_t level = 1; level < shapes[1].chain.level_count; level++)
        assert_true(shapes[1].cluster_counts[level] > 0);
    shapes_free(shapes);
    scene_free(&scene);
}

// Flat at rest, so only its other pose can give it an error.
TEST(a_huge_morphed_mesh_gets_a_chain_and_no_hierarchy)
{
    Mesh mesh = make_tile(354, 0);
    mesh.target_count = 1;
    for (uint32_t i = 0; i < count_of(mesh.vertices); i++) {
        const float lift = 0.2f * sinf(9 * mesh.vertices[i].position.x);
        arrput(mesh.deltas, ((MorphDelta){.position = v3(0, lift, 0)}));
    }
    LodSetting setting = {0};
    for (int i = 0; i < 2; i++) {
        arrput(setting.poses, (Pose){0});
        arrput(setting.poses[i].weights, (float)i);
    }
    Shape shape = shape_build(&mesh, &setting, true);
    assert_true(!shape.paged && shape.clusters);

    const LodChain *chain = &shape.chain;
    const LodLevel last = chain->levels[chain->level_count - 1];
    assert_true(last.index_count <= 3 * 48 && last.error > 0.01f);
    const float slack = lod_slack(&mesh);
    for (uint32_t i = 0; i < count_of(chain->vertices); i++)
        assert_true(glms_vec3_distance(chain->vertices[i].position,
                                       mesh.vertices[chain->sources[i]].position) <= slack);
    shape_free(&shape);
    poses_free(setting.poses);
    mesh_free(&mesh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_cut_of_a_closed_mesh_is_closed),
        cmocka_unit_test(hairline_gaps_do_not_widen),
        cmocka_unit_test(open_loose_and_tangled_meshes_get_valid_hierarchies),
        cmocka_unit_test(the_result_does_not_depend_on_threads),
        cmocka_unit_test(a_hierarchy_stands_in_for_large_levels_only),
        cmocka_unit_test(a_huge_morphed_mesh_gets_a_chain_and_no_hierarchy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
