#include "base/random.h"
#include "lib/layout/lod/chain_parts.h"
#include "lib/layout/lod/survey.h"
#include "lib/layout/view.h"
#include "support/meshes.h"
#include "support/scenes.h"
#include "support/test.h"

static const LodSetting ALONE = {.uses_uvs = true};

static uint32_t triangles_in(const LodChain *chain, uint32_t level)
{
    return chain->levels[level].index_count / 3;
}

static uint32_t fewest_triangles(const LodChain *chain)
{
    return triangles_in(chain, chain->level_count - 1);
}

// Builds the chain, and checks what must hold for any mesh.
static LodChain checked_chain(const Mesh *mesh, const LodSetting *setting)
{
    const LodChain chain = lod_chain_build(mesh, setting);
    assert_in_range(chain.level_count, 1, MAX_LOD_LEVELS);
    assert_int_equal(count_of(chain.sources), count_of(chain.vertices));
    assert_true(chain.levels[0].error == 0);
    assert_true(triangles_digest(chain.indices, chain.levels[0].index_count) ==
                triangles_digest(mesh->indices, count_of(mesh->indices)));
    for (uint32_t i = 1; i < chain.level_count; i++) {
        const LodLevel *level = &chain.levels[i];
        assert_true(level->error > level[-1].error && isfinite(level->error));
        assert_in_range(triangles_in(&chain, i), 1, triangles_in(&chain, i - 1) - 1);
        assert_int_equal(level->first_index, level[-1].first_index + level[-1].index_count);
    }
    const Bounds bounds = bounds_of_mesh(mesh);
    const float slack = lod_slack(mesh);
    for (uint32_t i = chain.levels[0].index_count; i < count_of(chain.indices); i++) {
        assert_true(chain.indices[i] < count_of(chain.vertices));
        const Vertex *vertex = &chain.vertices[chain.indices[i]];
        const uint32_t source = chain.sources[chain.indices[i]];
        assert_true(source < count_of(mesh->vertices));
        const float length = glms_vec3_norm(vertex->normal);
        assert_true(length == 0 || fabsf(length - 1) < 1e-3f);
        const vec3s offset = glms_vec3_sub(vertex->position, bounds.center);
        if (mesh_deforms(mesh)) {
            assert_true(glms_vec3_distance(vertex->position, mesh->vertices[source].position) <=
                        slack);
        } else {
            assert_true(glms_vec3_max(glms_vec3_sub(glms_vec3_abs(offset), bounds.extent)) <= 0);
            assert_true(hypotf(hypotf(offset.x, offset.y), offset.z) <= bounds.radius);
        }
    }
    return chain;
}

static void free_both(Mesh *mesh, LodChain *chain)
{
    mesh_free(mesh);
    lod_chain_free(chain);
}

static Triangle triangle_in(const LodChain *chain, uint32_t level, size_t triangle)
{
    return triangle_of(chain->vertices, level_indices(chain, level) + 3 * triangle);
}

// By brute force.
static float distance_to_level(const LodChain *chain, uint32_t level, vec3s point)
{
    float nearest = INFINITY;
    for (uint32_t i = 0; i < triangles_in(chain, level); i++)
        nearest = fminf(nearest, triangle_distance(triangle_in(chain, level, i), point));
    return nearest;
}

static float area_of(const LodChain *chain, uint32_t level)
{
    float area = 0;
    for (uint32_t i = 0; i < triangles_in(chain, level); i++)
        area += triangle_area(triangle_in(chain, level, i));
    return area;
}

TEST(the_distance_to_a_triangle_is_that_to_its_face_edge_or_corner)
{
    const Triangle triangle = {{v3(0, 0, 0), v3(4, 0, 0), v3(0, 4, 0)}};
    assert_float_equal(triangle_distance(triangle, v3(1, 1, -2)), 2, 1e-6f);
    assert_float_equal(triangle_distance(triangle, v3(2, -3, 4)), 5, 1e-6f);
    assert_float_equal(triangle_distance(triangle, v3(7, -4, 0)), 5, 1e-6f);
}

TEST(the_box_tree_finds_what_brute_force_finds)
{
    const uint32_t counts[] = {0, 1, 2, 5, 17, 300};
    Random random = {1};
    for (size_t i = 0; i < LENGTH(counts); i++) {
        Box boxes[300];
        for (uint32_t j = 0; j < counts[i]; j++)
            boxes[j] = box_grown(box_with(box_empty(), random_point(&random, 1)), 0.1f);
        BoxTree tree = box_tree_build(boxes, counts[i]);
        uint32_t *found = NULL;
        for (int query = 0; query < 50; query++) {
            const Box box = box_grown(box_with(box_empty(), random_point(&random, 1)), 0.5f);
            box_tree_find(&tree, box, &found);
            uint32_t expected = 0;
            for (uint32_t j = 0; j < counts[i]; j++)
                expected += boxes_overlap(&boxes[j], &box);
            assert_int_equal(count_of(found), expected);
            for (uint32_t j = 0; j < count_of(found); j++)
                assert_true(boxes_overlap(&boxes[found[j]], &box));
        }
        arrfree(found);
        box_tree_free(&tree);
    }
}

TEST(small_meshes_and_unwanted_chains_have_one_level)
{
    const uint32_t counts[] = {0, 1, 24, 500};
    for (size_t i = 0; i < LENGTH(counts); i++) {
        Mesh mesh = make_tangle(counts[i], 50, i);
        LodChain chain = lod_chain_build(&mesh, counts[i] <= 24 ? &ALONE : NULL);
        assert_int_equal(chain.level_count, 1);
        assert_int_equal(triangles_in(&chain, 0), counts[i]);
        free_both(&mesh, &chain);
    }
}

TEST(balls_get_past_seams_stay_closed_and_keep_their_size)
{
    for (BallKind kind = BALL_SMOOTH; kind <= BALL_HAIRLINE; kind++) {
        Mesh mesh = make_bumpy_ball(20, kind);
        LodChain chain = checked_chain(&mesh, &ALONE);
        assert_int_equal(is_closed(mesh.vertices, mesh.indices, count_of(mesh.indices)),
                         kind != BALL_HAIRLINE);
        assert_true(chain.level_count >= 8 && fewest_triangles(&chain) <= 64);
        for (uint32_t level = 1; level < chain.level_count; level++) {
            assert_true(is_closed(chain.vertices, level_indices(&chain, level),
                                  3 * triangles_in(&chain, level)));
            const uint32_t stride = count_of(mesh.vertices) / 100 + 1;
            for (uint32_t i = 0; i < count_of(mesh.vertices); i += stride)
                assert_true(distance_to_level(&chain, level, mesh.vertices[i].position) <=
                            2.5f * chain.levels[level].error);
            // A convex shape covers a quarter of its area, on average.
            assert_float_equal(area_of(&chain, level) / area_of(&chain, 0), 1, 0.15f);
        }
        free_both(&mesh, &chain);
    }
}

TEST(no_triangle_spans_two_uv_islands)
{
    Mesh mesh = make_bumpy_ball(12, BALL_CHARTS);
    LodChain chain = checked_chain(&mesh, &ALONE);
    assert_true(chain.level_count >= 6);
    for (uint32_t i = 0; i < count_of(chain.indices); i++) {
        const float first_u = chain.vertices[chain.indices[i - i % 3]].uv[0].x;
        const float middle = 2 * roundf((first_u - 0.5f) / 2) + 0.5f;
        assert_true(fabsf(chain.vertices[chain.indices[i]].uv[0].x - middle) < 0.501f);
    }
    free_both(&mesh, &chain);
}

TEST(a_subdivided_box_collapses_for_free_and_keeps_its_creases)
{
    Mesh mesh = make_cube(10);
    LodChain chain = checked_chain(&mesh, &ALONE);
    assert_int_equal(triangles_in(&chain, 1), 12);
    assert_true(chain.levels[1].error < 1e-4f);
    for (uint32_t i = 0; i < 36; i++) {
        const vec3s face = triangle_normal(triangle_in(&chain, 1, i / 3));
        assert_true(glms_vec3_dot(face, chain.vertices[level_indices(&chain, 1)[i]].normal) >
                    0.999f);
    }
    free_both(&mesh, &chain);
}

// Of the finest level that has at most this many triangles.
static float error_at(const LodChain *chain, uint32_t triangles)
{
    for (uint32_t level = 0; level < chain->level_count; level++)
        if (triangles_in(chain, level) <= triangles)
            return chain->levels[level].error;
    return INFINITY;
}

TEST(detail_on_a_flat_sheet_counts_as_error)
{
    enum { NOTHING, COLOR, TEXTURE, NORMAL };
    for (int detail = NOTHING; detail <= NORMAL; detail++) {
        Mesh mesh = make_tile(16, 0);
        for (uint32_t i = 0; i < count_of(mesh.vertices); i++) {
            Vertex *vertex = &mesh.vertices[i];
            const float wave = sinf(6 * vertex->position.x) * sinf(6 * vertex->position.z);
            if (detail == COLOR)
                vertex->color[0] = color_channel(0.5f + 0.5f * wave);
            else if (detail == TEXTURE)
                vertex->uv[0].x += 0.05f * wave;
            else if (detail == NORMAL)
                vertex->normal = glms_vec3_normalize(v3(wave, 1, 0));
        }
        LodChain chain = checked_chain(&mesh, &ALONE);
        assert_true(detail == NOTHING ? error_at(&chain, 14) < 1e-4f
                                      : error_at(&chain, 14) > 0.02f);
        free_both(&mesh, &chain);
    }
}

// A flat sheet whose normals turn sharply at its edge, in a band that is one cell wide.
TEST(a_sharp_bend_of_the_normals_does_not_spread)
{
    Mesh mesh = make_tile(64, 0);
    for (Vertex *vertex = mesh.vertices; vertex < mesh.vertices + count_of(mesh.vertices); vertex++)
        vertex->normal = vertex->position.x == 1 ? v3(1, 0, 0) : v3(0, 1, 0);
    LodSource source;
    assert_true(source_prepare(&source, &mesh, &ALONE));
    LodChain chain = lod_chain_start(&mesh);
    Patch patch = lod_chain_gather(&chain, &source, chain.indices, count_of(chain.indices));
    Simplifier *simplifier = simplifier_start(&source, &patch, (SimplifyOptions){0});
    assert_true(simplifier_reduce(simplifier, 4, UINT32_MAX) < 400); // takes only free steps
    Simplified result = simplifier_result(simplifier);
    const Vertex *vertices = result.patch.vertices;
    const uint32_t *indices = result.patch.indices;
    for (uint32_t i = 0; i < count_of(indices); i++)
        if (vertices[indices[i]].normal.x > 0.5f)
            assert_true(vertices[indices[next_corner(i)]].position.x > 0.95f);
    patch_free(&result.patch);
    simplifier_free(simplifier);
    patch_free(&patch);
    source_release(&source);
    free_both(&mesh, &chain);
}

// The simplifier finds no cost in it, and the pictures of so few triangles are coarse.
TEST(a_small_spot_of_shading_on_a_flat_sheet_counts_as_error)
{
    Mesh mesh = make_tile(12, 0);
    for (Vertex *vertex = mesh.vertices; vertex < mesh.vertices + count_of(mesh.vertices); vertex++)
        vertex->normal =
            glms_vec3_normalize(v3(glms_vec3_norm(vertex->position) < 0.01f ? 0.6f : 0, 1, 0));
    const Paint metal = {
        .material = {.base_color = {1, 1, 1, 1}, .metallic = 1, .roughness = 0.7f}};
    LodChain chain = checked_chain(&mesh, &(LodSetting){.paint = &metal});
    assert_true(error_at(&chain, 6) > 0.004f);
    free_both(&mesh, &chain);
}

static vec3s *posed_chain(const Mesh *mesh, const LodChain *chain, const Pose *pose)
{
    Mesh copy = mesh_like(mesh);
    for (uint32_t i = 0; i < count_of(chain->vertices); i++) {
        mesh_copy_vertex(&copy, mesh, chain->sources[i]);
        arrlast(copy.vertices) = chain->vertices[i];
    }
    vec3s *places = allocate(count_of(chain->vertices), sizeof *places);
    pose_vertices(&copy, pose, places, NULL);
    mesh_free(&copy);
    return places;
}

// A sheet that is flat at rest, and is rolled up by a skin or rippled by a morph target.
TEST(the_error_holds_in_the_poses_that_are_reached)
{
    for (int skinned = 0; skinned < 2; skinned++) {
        Mesh mesh = make_tile(24, 0);
        mesh.influence_count = skinned ? 2 : 0;
        mesh.target_count = !skinned;
        for (uint32_t i = 0; i < count_of(mesh.vertices); i++) {
            const float x = mesh.vertices[i].position.x, share = 0.5f + 0.5f * x;
            for (uint32_t joint = 0; skinned && joint < 2; joint++)
                arrput(mesh.skin, ((Influence){joint, joint ? share : 1 - share}));
            if (!skinned)
                arrput(mesh.deltas, ((MorphDelta){.position = v3(0, 0.3f * sinf(5 * x), 0)}));
        }
        LodSetting setting = {0};
        for (int i = 0; i < 2; i++) {
            Pose pose = {0};
            arrput(pose.weights, (float)i);
            arrput(pose.joints, transform_identity());
            arrput(pose.joints,
                   transform_from_matrix(glms_rotate_make(1.5f * (float)i, v3(0, 0, 1))));
            arrput(setting.poses, pose);
        }
        LodChain chain = checked_chain(&mesh, &setting);
        assert_true(fewest_triangles(&chain) <= 60);
        vec3s *places = posed_chain(&mesh, &chain, &setting.poses[1]);
        for (uint32_t i = 0; i < count_of(chain.vertices); i++)
            chain.vertices[i].position = places[i];
        for (uint32_t level = 1; level < chain.level_count; level++)
            for (uint32_t i = 0; i < count_of(mesh.vertices); i += 3)
                assert_true(distance_to_level(&chain, level, places[i]) <=
                            2.5f * chain.levels[level].error + 1e-5f);
        free(places);
        poses_free(setting.poses);
        free_both(&mesh, &chain);
    }
}

TEST(a_crown_of_leaves_keeps_its_area)
{
    Mesh mesh = make_cards(1000, 0.1f);
    LodChain chain = checked_chain(&mesh, &ALONE);
    assert_true(fewest_triangles(&chain) <= 600);
    for (uint32_t level = 1; level < chain.level_count; level++)
        assert_float_equal(area_of(&chain, level) / area_of(&chain, 0), 1, 0.15f);
    free_both(&mesh, &chain);
}

// Copies of one tile, whose hills are flattened towards its border so that they fit together.
TEST(a_border_that_another_object_continues_stays_in_place)
{
    for (int apart = 0; apart < 2; apart++) {
        Scene scene = scene_of_shapes();
        Mesh tile = make_tile(24, 0.2f);
        for (uint32_t i = 0; i < count_of(tile.vertices); i++) {
            vec3s *position = &tile.vertices[i].position;
            position->y =
                0.1f * cosf(3 * GLM_PIf * position->x) + 0.1f * cosf(2 * GLM_PIf * position->z);
        }
        const uint32_t mesh = add_mesh(&scene, tile);
        for (int i = 0; i < 2; i++)
            add_at(&scene, mesh, 0, v3((float)i * (apart ? 2.5f : 2), 0, 0), 1);
        Survey *survey = survey_scene(&scene);
        LodSetting setting = survey_setting(survey, mesh);
        LodChain chain = checked_chain(&tile, &setting);
        float farthest = 0;
        for (uint32_t level = 1; level < chain.level_count && chain.levels[level].error < 0.1f;
             level++)
            for (uint32_t i = 0; i < count_of(tile.vertices); i++)
                if (fabsf(tile.vertices[i].position.x) == 1)
                    farthest = fmaxf(farthest,
                                     distance_to_level(&chain, level, tile.vertices[i].position));
        assert_true(error_at(&chain, 200) < 0.1f);
        assert_true(apart ? farthest > 0.01f : farthest < 1e-6f);
        lod_chain_free(&chain);
        setting_free(&setting);
        survey_free(survey);
        scene_free(&scene);
    }
}

// glTF's usual factors are 1, and leave it all to the maps.
TEST(a_paint_has_the_means_of_its_metal_and_emissive_maps)
{
    Scene scene = scene_empty();
    Material material = material_plain(v3(1, 1, 1));
    material.metallic = material.emissive[0] = material.emissive[1] = 1;
    material.maps[MAP_METALLIC_ROUGHNESS] =
        map_of_image(add_image(&scene, 2, 1, (uint8_t[]){0, 255, 0, 255, 0, 255, 102, 255}));
    material.maps[MAP_EMISSIVE] =
        map_of_image(add_image(&scene, 1, 1, (uint8_t[]){0, 255, 0, 255}));
    Thumbnail *thumbnails[2] = {0};
    const Paint paint = paint_of_material(&material, scene.images, thumbnails);
    assert_float_equal(paint.material.metallic, 0.2f, 0.01f);
    assert_float_equal(paint.material.roughness, 1, 0.01f);
    assert_float_equal(paint.material.emissive[0], 0, 0.01f);
    assert_float_equal(paint.material.emissive[1], 1, 0.01f);
    free(thumbnails[0]);
    free(thumbnails[1]);
    scene_free(&scene);
}

// A step towards the eye, at the top edge of the picture, is where an error looks largest.
TEST(a_wide_view_allows_less_error)
{
    const float degrees[] = {60, 90, 130}, most_pixels[] = {0.58f, 1.01f, 1.5f};
    for (size_t i = 0; i < LENGTH(degrees); i++) {
        const Camera camera =
            camera_looking_at(v3(0, 0, 0), v3(0, 0, -1), glm_rad(degrees[i]), 0.1f);
        const GpuView view = view_pack(&(ViewDescription){camera, 1000, 1000, .lod_error = 1});
        const float pixels = 500 / (1 - view.lod_slope) - 500;
        assert_float_equal(pixels, most_pixels[i], 0.05f);
    }
}

TEST(tangles_of_any_scale_give_valid_chains)
{
    const float scales[] = {1, 0, 1e-30f, 1e-10f, 1e10f, 1e30f};
    for (uint32_t seed = 0; seed < 30; seed++) {
        Mesh mesh = make_tangle(25 + 9 * seed, 2 + seed * seed / 2, seed);
        for (uint32_t i = 0; i < count_of(mesh.vertices); i++)
            mesh.vertices[i].position =
                glms_vec3_scale(mesh.vertices[i].position, scales[seed % LENGTH(scales)]);
        LodChain chain = checked_chain(&mesh, &ALONE);
        free_both(&mesh, &chain);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_distance_to_a_triangle_is_that_to_its_face_edge_or_corner),
        cmocka_unit_test(the_box_tree_finds_what_brute_force_finds),
        cmocka_unit_test(small_meshes_and_unwanted_chains_have_one_level),
        cmocka_unit_test(balls_get_past_seams_stay_closed_and_keep_their_size),
        cmocka_unit_test(no_triangle_spans_two_uv_islands),
        cmocka_unit_test(a_subdivided_box_collapses_for_free_and_keeps_its_creases),
        cmocka_unit_test(detail_on_a_flat_sheet_counts_as_error),
        cmocka_unit_test(a_sharp_bend_of_the_normals_does_not_spread),
        cmocka_unit_test(a_small_spot_of_shading_on_a_flat_sheet_counts_as_error),
        cmocka_unit_test(the_error_holds_in_the_poses_that_are_reached),
        cmocka_unit_test(a_crown_of_leaves_keeps_its_area),
        cmocka_unit_test(a_border_that_another_object_continues_stays_in_place),
        cmocka_unit_test(a_paint_has_the_means_of_its_metal_and_emissive_maps),
        cmocka_unit_test(a_wide_view_allows_less_error),
        cmocka_unit_test(tangles_of_any_scale_give_valid_chains),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
