// A hierarchy's pages give back what went in.
#include "support/test.h"

#include <string.h>

#include "lib/layout/shape.h"
#include "support/meshes.h"

static PageContent content;

static bool same_vertex(const Vertex *read, const Vertex *given)
{
    bool same = glms_vec3_eqv(read->position, given->position) &&
                glms_vec2_eqv(read->uv[0], given->uv[0]) &&
                glms_vec2_eqv(read->uv[1], given->uv[1]) &&
                memcmp(read->color, given->color, sizeof read->color) == 0;
    for (int axis = 0; axis < 3; axis++)
        same &= fabsf(read->normal.raw[axis] - given->normal.raw[axis]) <= 1.0f / 1021;
    for (int axis = 0; axis < 4; axis++)
        same &= abs(read->tangent[axis] - given->tangent[axis]) <= TANGENT_ONE / 1000 + 1;
    return same;
}

// It may start at any corner.
static void assert_same_triangle(const uint32_t *read, const Vertex *vertices,
                                 const uint32_t *given)
{
    bool any = false;
    for (uint32_t turn = 0; turn < 3; turn++) {
        bool all = true;
        for (uint32_t i = 0; i < 3; i++)
            all &= same_vertex(&content.vertices[read[i]], &vertices[given[(i + turn) % 3]]);
        any |= all;
    }
    assert_true(any);
}

// Takes the mesh, and returns the attributes that its pages have.
static uint32_t assert_pages_match(Mesh mesh)
{
    Hierarchy hierarchy = hierarchy_build(&mesh, &(LodSetting){.uses_uvs = true}, true);
    PagedMesh *paged = paged_mesh_build(&hierarchy);
    assert_true(paged_mesh_is_sound(paged, arrlenu(paged->code)));
    assert_int_equal(count_of(paged->clusters), count_of(hierarchy.clusters));
    for (uint32_t index = 0, root = 0; index < count_of(paged->pages); index++) {
        const Page *page = &paged->pages[index];
        assert_true(page_read(paged, index, &content));
        const bool of_roots = index >= hierarchy.group_count;
        const uint32_t *read = content.indices;
        uint32_t next = of_roots ? root : 0;
        for (uint32_t i = 0; i < page->cluster_count; i++) {
            while (hierarchy.clusters[next].group != (of_roots ? NO_GROUP : index))
                next++;
            const HierarchyCluster *given = &hierarchy.clusters[next++];
            const PageCluster *cluster = &paged->clusters[page->first_cluster + i];
            assert_int_equal(cluster->triangle_count, given->cluster.triangle_count);
            assert_true(page_cluster_error(paged, cluster) == given->own.error &&
                        page->parent.error == given->parent.error);
            for (size_t j = 0; j < cluster->triangle_count; j++, read += 3)
                assert_same_triangle(read, hierarchy.chain.vertices,
                                     &hierarchy.indices[3 * (given->cluster.first_triangle + j)]);
        }
        root = of_roots ? next : 0;
    }
    const uint32_t attributes = paged->attributes;
    paged_mesh_free(paged);
    hierarchy_free(&hierarchy);
    mesh_free(&mesh);
    return attributes;
}

TEST(every_kind_of_mesh_comes_back)
{
    assert_int_equal(assert_pages_match(make_bumpy_ball(16, BALL_CHARTS)),
                     PAGED_NORMALS | PAGED_UV0);
    assert_pages_match(make_bumpy_ball(12, BALL_FLAT));
    assert_pages_match(make_cards(1200, 0.05f));
    assert_pages_match(make_tangle(2500, 300, 1));
}

TEST(attributes_that_are_all_noise_come_back)
{
    static const float EXTREMES[] = {0.0f, -0.0f, FLT_MAX, -FLT_MAX, FLT_TRUE_MIN, -FLT_MIN, 1};
    Mesh mesh = make_tile(5, 0.2f); // one cluster, which is not simplified
    Random random = {7};
    for (Vertex *vertex = mesh.vertices; vertex < mesh.vertices + count_of(mesh.vertices); vertex++)
        for (int i = 0; i < 4; i++) {
            vertex->uv[i / 2].raw[i % 2] = EXTREMES[random_below(&random, LENGTH(EXTREMES))];
            vertex->color[i] = (uint16_t)random_bits(&random);
            vertex->tangent[i] = (int16_t)random_between(&random, -TANGENT_ONE, TANGENT_ONE);
            vertex->normal = glms_vec3_scale(glms_vec3_normalize(random_point(&random, 1)),
                                             (float)random_below(&random, 2));
        }
    assert_int_equal(assert_pages_match(mesh),
                     PAGED_NORMALS | PAGED_UV0 | PAGED_UV1 | PAGED_COLORS | PAGED_TANGENTS);
}

TEST(a_closed_mesh_stays_closed_and_compact_at_every_level)
{
    Mesh mesh = make_bumpy_ball(70, BALL_SMOOTH);
    for (uint32_t i = 0; i < count_of(mesh.vertices); i++)
        memset(mesh.vertices[i].uv, 0, sizeof mesh.vertices[i].uv);
    Shape shape = shape_build(&mesh, &(LodSetting){0}, true), whole;
    assert_true(shape.first_whole_level > 0);
    assert_true(arrlenu(shape.paged->code) < (size_t)17 * mesh_triangle_count(&mesh));
    for (uint32_t i = 0; i < count_of(shape.paged->pages); i++) {
        const Page *page = &shape.paged->pages[i];
        assert_true(page->triangle_count < 256 || page->vertex_count < page->triangle_count);
    }

    assert_true(shape_unpaged(&shape, &whole));
    assert_int_equal(whole.chain.levels[0].index_count, count_of(mesh.indices));
    for (uint32_t level = 0; level <= shape.first_whole_level; level++)
        assert_true(is_closed(whole.chain.vertices, level_indices(&whole.chain, level),
                              whole.chain.levels[level].index_count));
    shape_free(&whole);

    shape.paged->code[shape.paged->pages[3].offset + 100] ^= 1;
    assert_true(page_read(shape.paged, 2, &content) && !page_read(shape.paged, 3, &content));
    assert_false(shape_unpaged(&shape, &whole));
    shape_free(&shape);
    mesh_free(&mesh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_mesh_comes_back),
        cmocka_unit_test(attributes_that_are_all_noise_come_back),
        cmocka_unit_test(a_closed_mesh_stays_closed_and_compact_at_every_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
