#include "base/random.h"
#include "lib/layout/bounds.h"
#include "lib/layout/lod/lod_chain.h"
#include "lib/layout/lod/nearest.h"
#include "support/meshes.h"
#include "support/test.h"

static uint32_t triangles_in(const LodLevel *level)
{
    return level ? count_of(level->indices) / 3 : 0;
}

// Builds the chain, and checks what must hold for any mesh.
static LodChain checked_chain(const Mesh *mesh)
{
    const LodChain chain = lod_chain_build(mesh, true);
    assert_in_range(count_of(chain.levels), 1, MAX_LOD_LEVELS);
    assert_int_equal(count_of(chain.sources), count_of(chain.vertices));
    assert_true(chain.levels[0].error == 0);
    assert_true(triangles_digest(chain.levels[0].indices, count_of(chain.levels[0].indices)) ==
                triangles_digest(mesh->indices, count_of(mesh->indices)));
    const Bounds bounds = bounds_of_mesh(mesh);
    for (const LodLevel *level = chain.levels + 1; level <= &arrlast(chain.levels); level++) {
        assert_true(level->error > level[-1].error && isfinite(level->error));
        assert_in_range(triangles_in(level), 1, triangles_in(level - 1) - 1);
        for (uint32_t i = 0; i < count_of(level->indices); i++) {
            assert_true(level->indices[i] < count_of(chain.vertices));
            assert_true(chain.sources[level->indices[i]] < count_of(mesh->vertices));
            const Vertex *vertex = &chain.vertices[level->indices[i]];
            const vec3s offset = glms_vec3_sub(vertex->position, bounds.center);
            assert_true(glms_vec3_max(glms_vec3_sub(glms_vec3_abs(offset), bounds.extent)) <= 0);
            assert_true(hypotf(hypotf(offset.x, offset.y), offset.z) <= bounds.radius);
            const float length = glms_vec3_norm(vertex->normal);
            assert_true(length == 0 || fabsf(length - 1) < 1e-3f);
        }
    }
    return chain;
}

static void free_both(Mesh *mesh, LodChain *chain)
{
    mesh_free(mesh);
    lod_chain_free(chain);
}

// By brute force.
static float distance_to_level(const LodChain *chain, const LodLevel *level, vec3s point)
{
    float nearest = INFINITY;
    for (uint32_t i = 0; i < count_of(level->indices); i += 3) {
        const Triangle triangle = triangle_of(chain->vertices, level->indices + i);
        nearest = fminf(nearest, distance_to_triangle(&triangle, point));
    }
    return nearest;
}

static float area_of(const LodChain *chain, const LodLevel *level)
{
    float area = 0;
    for (uint32_t i = 0; i < count_of(level->indices); i += 3)
        area += triangle_area(triangle_of(chain->vertices, level->indices + i));
    return area;
}

TEST(the_tree_finds_what_brute_force_finds)
{
    const uint32_t counts[] = {1, 4, 5, 17, 300};
    Random random = {1};
    for (size_t i = 0; i < LENGTH(counts); i++) {
        Mesh mesh = make_tangle(counts[i], 100, i);
        LodChain chain = lod_chain_build(&mesh, false);
        TriangleTree tree =
            triangle_tree_build(&(Patch){.vertices = mesh.vertices, .indices = mesh.indices}, NULL);
        for (int j = 0; j < 50; j++) {
            NearestQuery query = {0};
            for (int axis = 0; axis < 3; axis++)
                query.point.raw[axis] = random_between(&random, -2, 2);
            const Hit hit = nearest_point(&tree, &query);
            const vec3s place = triangle_point(tree.triangles[hit.triangle].triangle, hit.weights);
            assert_float_equal(hit.distance, distance_to_level(&chain, chain.levels, query.point),
                               1e-5f);
            assert_float_equal(hit.distance, glms_vec3_distance(place, query.point), 1e-4f);
        }
        triangle_tree_free(&tree);
        free_both(&mesh, &chain);
    }
}

TEST(small_meshes_and_unwanted_chains_have_one_level)
{
    const uint32_t counts[] = {0, 1, 24, 500};
    for (size_t i = 0; i < LENGTH(counts); i++) {
        Mesh mesh = make_tangle(counts[i], 50, i);
        LodChain chain = lod_chain_build(&mesh, counts[i] <= 24);
        assert_int_equal(count_of(chain.levels), 1);
        assert_int_equal(triangles_in(chain.levels), counts[i]);
        free_both(&mesh, &chain);
    }
}

TEST(balls_get_past_seams_stay_closed_and_have_honest_errors)
{
    for (BallKind kind = BALL_SMOOTH; kind <= BALL_HAIRLINE; kind++) {
        Mesh mesh = make_bumpy_ball(20, kind);
        LodChain chain = checked_chain(&mesh);
        assert_int_equal(is_closed(mesh.vertices, mesh.indices, count_of(mesh.indices)),
                         kind != BALL_HAIRLINE);
        assert_true(count_of(chain.levels) >= 10);
        assert_true(triangles_in(&arrlast(chain.levels)) <= 24);
        for (const LodLevel *level = chain.levels + 1; level <= &arrlast(chain.levels); level++) {
            assert_true(is_closed(chain.vertices, level->indices, count_of(level->indices)));
            float farthest = 0;
            const uint32_t stride = count_of(mesh.vertices) / 100 + 1;
            for (uint32_t i = 0; i < count_of(mesh.vertices); i += stride) {
                const vec3s point = mesh.vertices[i].position;
                farthest = fmaxf(farthest, distance_to_level(&chain, level, point));
            }
            assert_true(farthest <= 2.3f * level->error);
            assert_true(kind != BALL_SMOOTH || farthest >= 0.4f * level->error); // nor padded
        }
        free_both(&mesh, &chain);
    }
}

TEST(no_triangle_spans_two_charts)
{
    Mesh mesh = make_bumpy_ball(12, BALL_CHARTS);
    LodChain chain = checked_chain(&mesh);
    for (const LodLevel *level = chain.levels; level <= &arrlast(chain.levels); level++) {
        for (uint32_t i = 0; i < count_of(level->indices); i++) {
            const float first_u = chain.vertices[level->indices[i - i % 3]].uv[0].x;
            const float middle = 2 * roundf((first_u - 0.5f) / 2) + 0.5f;
            assert_true(fabsf(chain.vertices[level->indices[i]].uv[0].x - middle) < 0.501f);
        }
    }
    free_both(&mesh, &chain);
}

TEST(a_subdivided_box_collapses_for_free_and_keeps_its_creases)
{
    Mesh mesh = make_cube(10);
    LodChain chain = checked_chain(&mesh);
    const LodLevel *last = &arrlast(chain.levels);
    assert_int_equal(triangles_in(last), 12);
    assert_true(last->error < 1e-4f);
    for (uint32_t i = 0; i < count_of(last->indices); i++) {
        const vec3s face =
            triangle_normal(triangle_of(chain.vertices, last->indices + (i - i % 3)));
        assert_true(glms_vec3_dot(face, chain.vertices[last->indices[i]].normal) > 0.999f);
    }
    free_both(&mesh, &chain);
}

// Frees the mesh.
static float coarsest_error(Mesh mesh)
{
    LodChain chain = checked_chain(&mesh);
    assert_true(triangles_in(&arrlast(chain.levels)) <= 14);
    const float error = arrlast(chain.levels).error;
    for (uint32_t i = 0; mesh_deforms(&mesh) && i < count_of(chain.vertices); i++)
        assert_true(
            glms_vec3_eqv(chain.vertices[i].position, mesh.vertices[chain.sources[i]].position));
    free_both(&mesh, &chain);
    return error;
}

TEST(detail_on_a_flat_sheet_counts_as_error)
{
    assert_true(coarsest_error(make_tile(16, 0)) < 1e-4f);
    enum { COLOR, TEXTURE, NORMAL, MORPH, SKIN };
    for (int detail = COLOR; detail <= SKIN; detail++) {
        Mesh mesh = make_tile(16, 0);
        mesh.target_count = detail == MORPH;
        mesh.influence_count = detail == SKIN ? 2 : 0;
        for (uint32_t i = 0; i < count_of(mesh.vertices); i++) {
            Vertex *vertex = &mesh.vertices[i];
            const float wave =
                0.5f + 0.5f * sinf(6 * vertex->position.x) * sinf(6 * vertex->position.z);
            if (detail == COLOR)
                vertex->color[0] = color_channel(wave);
            else if (detail == TEXTURE)
                vertex->uv[0].x += 0.05f * wave;
            else if (detail == NORMAL)
                vertex->normal = glms_vec3_normalize(v3(wave, 1, 0));
            else if (detail == MORPH)
                arrput(mesh.deltas, ((MorphDelta){.position = v3(0, 0.2f * wave, 0)}));
            else
                for (uint32_t joint = 0; joint < 2; joint++)
                    arrput(mesh.skin, ((Influence){joint, joint ? 1 - wave : wave}));
        }
        assert_true(coarsest_error(mesh) > (detail == SKIN ? 0.005f : 0.02f));
    }
}

TEST(a_crown_of_leaves_keeps_its_area)
{
    Mesh mesh = make_cards(1000, 0.1f);
    LodChain chain = checked_chain(&mesh);
    uint32_t checked = 0;
    for (const LodLevel *level = chain.levels + 1; level <= &arrlast(chain.levels); level++) {
        if (triangles_in(level) >= 100) {
            assert_float_equal(area_of(&chain, level) / area_of(&chain, chain.levels), 1, 0.2f);
            checked++;
        }
    }
    assert_true(checked >= 3 && triangles_in(&arrlast(chain.levels)) <= 24);
    free_both(&mesh, &chain);
}

TEST(the_border_of_a_ground_tile_moves_far_less_than_the_error)
{
    Mesh mesh = make_tile(24, 0.2f);
    LodChain chain = checked_chain(&mesh);
    assert_true(count_of(chain.levels) >= 6);
    for (const LodLevel *level = chain.levels + 1; level <= &arrlast(chain.levels); level++)
        for (uint32_t i = 0; i <= 24; i++)
            assert_true(distance_to_level(&chain, level, mesh.vertices[i].position) <=
                        level->error / 6);
    free_both(&mesh, &chain);
}

TEST(tangles_of_any_scale_give_valid_chains)
{
    const float scales[] = {1, 0, 1e-30f, 1e-10f, 1e10f, 1e30f};
    for (uint32_t seed = 0; seed < 30; seed++) {
        Mesh mesh = make_tangle(25 + 9 * seed, 2 + seed * seed / 2, seed);
        for (uint32_t i = 0; i < count_of(mesh.vertices); i++)
            mesh.vertices[i].position =
                glms_vec3_scale(mesh.vertices[i].position, scales[seed % LENGTH(scales)]);
        LodChain chain = checked_chain(&mesh);
        free_both(&mesh, &chain);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tree_finds_what_brute_force_finds),
        cmocka_unit_test(small_meshes_and_unwanted_chains_have_one_level),
        cmocka_unit_test(balls_get_past_seams_stay_closed_and_have_honest_errors),
        cmocka_unit_test(no_triangle_spans_two_charts),
        cmocka_unit_test(a_subdivided_box_collapses_for_free_and_keeps_its_creases),
        cmocka_unit_test(detail_on_a_flat_sheet_counts_as_error),
        cmocka_unit_test(a_crown_of_leaves_keeps_its_area),
        cmocka_unit_test(the_border_of_a_ground_tile_moves_far_less_than_the_error),
        cmocka_unit_test(tangles_of_any_scale_give_valid_chains),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
