#include "lib/layout/cluster/clusters.h"
#include "support/meshes.h"
#include "support/test.h"

typedef struct {
    float fill, mean_radius, mean_cutoff; // of a cluster
    float run_radius;                     // the largest, of 64 clusters
} Quality;

// Checks what must hold for any mesh, and frees it.
static Quality check_clusters(Mesh mesh)
{
    const uint32_t index_count = count_of(mesh.indices);
    const uint64_t digest = triangles_digest(mesh.indices, index_count);
    Cluster *clusters = clusters_build(mesh.indices, index_count, mesh.vertices);
    assert_true(triangles_digest(mesh.indices, index_count) == digest);

    Quality quality = {0};
    uint32_t covered = 0;
    Box run = box_empty();
    const float share = 1 / (float)MAX(count_of(clusters), 1);
    for (uint32_t i = 0; i < count_of(clusters); i++) {
        assert_int_equal(clusters[i].first_triangle, covered);
        covered += clusters[i].triangle_count;
        assert_cluster_holds(&clusters[i], mesh.vertices, mesh.indices);
        run = box_union(i % 64 ? run : box_empty(), clusters[i].box);
        quality.fill += share * (float)clusters[i].triangle_count;
        quality.mean_radius += share * glms_vec3_norm(box_extent(clusters[i].box));
        quality.mean_cutoff += share * clusters[i].cone_cutoff;
        quality.run_radius = fmaxf(quality.run_radius, glms_vec3_norm(box_extent(run)));
    }
    assert_int_equal(3 * covered, index_count);
    arrfree(clusters);
    mesh_free(&mesh);
    return quality;
}

TEST(any_triangles_are_partitioned_within_their_boxes_and_cones)
{
    const uint32_t counts[] = {0, 1, 2, 63, 64, 65, 129, 4096, 4097};
    for (size_t i = 0; i < LENGTH(counts); i++) {
        check_clusters(make_tangle(counts[i], 50, i));
        check_clusters(make_tangle(counts[i], 1, i));
    }
}

TEST(a_ball_gets_full_compact_clusters_whether_connected_or_not)
{
    const BallKind kinds[] = {BALL_SMOOTH, BALL_FLAT};
    for (size_t i = 0; i < LENGTH(kinds); i++) {
        const Quality quality = check_clusters(make_bumpy_ball(64, kinds[i]));
        assert_true(quality.fill > 63);
        assert_true(quality.mean_radius < 0.13f); // a square of that area has 0.09
        assert_true(quality.mean_cutoff < 0.35f);
        assert_true(quality.run_radius < 1);
    }
}

TEST(the_sides_of_a_box_are_not_mixed)
{
    const Quality quality = check_clusters(make_cube(13));
    assert_true(quality.mean_cutoff < 0.01f);
    assert_true(quality.fill > 52);
}

TEST(loose_cards_cluster_by_place)
{
    const Quality quality = check_clusters(make_cards(8192, 0.02f));
    assert_true(quality.fill > 63);
    assert_true(quality.mean_radius < 0.4f); // a cube of that volume has 0.27
}

TEST(cones_hold_for_tiny_and_huge_meshes)
{
    const float scales[] = {1e-15f, 1e15f};
    for (size_t i = 0; i < LENGTH(scales); i++) {
        Mesh mesh = make_bumpy_ball(32, BALL_SMOOTH);
        for (uint32_t j = 0; j < count_of(mesh.vertices); j++)
            mesh.vertices[j].position = glms_vec3_scale(mesh.vertices[j].position, scales[i]);
        assert_true(check_clusters(mesh).mean_cutoff < 0.6f);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_triangles_are_partitioned_within_their_boxes_and_cones),
        cmocka_unit_test(a_ball_gets_full_compact_clusters_whether_connected_or_not),
        cmocka_unit_test(the_sides_of_a_box_are_not_mixed),
        cmocka_unit_test(loose_cards_cluster_by_place),
        cmocka_unit_test(cones_hold_for_tiny_and_huge_meshes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
