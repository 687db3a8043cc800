// What both samples' tests share. Include it after the sample, whose records it uses.
#pragma once

#include <string.h>

#include "support/test.h"

enum { TEST_WIDTH = 128, TEST_HEIGHT = 72, TEST_BYTES = TEST_WIDTH * TEST_HEIGHT * 4 };

static Scene island;

// What the GPU left in its buffers, in GL's form: a command names its range and its material.
static struct {
    struct {
        uint32_t index_count, instance_count, first_index;
        int32_t base_vertex;
        uint32_t first_visible, material;
    } commands[BATCHES];
    uint32_t command_count, visible[OBJECTS];
} drawn;

// Each sample's test defines it: draws a frame, and fills `drawn` and the pixels. Without
// pixels it leaves out the triangles, which take a software driver nearly all of the time.
static void draw_and_read(const Frame *frame, uint8_t pixels[TEST_BYTES]);

// How far a sphere reaches into the frustum; negative if it is outside. The planes are derived
// here from the matrix, so that wrong planes in the frame fail too.
static double reach(const Frame *frame, const float *sphere)
{
    double least = HUGE_VAL;
    for (int side = 0; side < 6; side++) {
        double plane[4];
        for (int i = 0; i < 4; i++)
            plane[i] = (double)frame->view_projection[i][3] +
                       (side % 2 ? 1 : -1) * (double)frame->view_projection[i][side / 2];
        double distance = plane[3];
        for (int i = 0; i < 3; i++)
            distance += plane[i] * (double)sphere[i];
        least = fmin(least, distance / hypot(plane[0], hypot(plane[1], plane[2])));
    }
    return least + (double)sphere[3];
}

// Returns the number of survivors.
static uint32_t assert_gpu_agrees_with_cpu(const Frame *frame)
{
    static uint8_t times_drawn[OBJECTS];
    draw_and_read(frame, NULL);
    memset(times_drawn, 0, sizeof times_drawn);
    uint32_t survivors = 0;
    for (uint32_t c = 0; c < drawn.command_count; c++)
        for (uint32_t i = 0; i < drawn.commands[c].instance_count; i++, survivors++) {
            assert_in_range(drawn.commands[c].first_visible + i, 0, OBJECTS - 1);
            const uint32_t id = drawn.visible[drawn.commands[c].first_visible + i];
            assert_in_range(id, 0, OBJECTS - 1);
            assert_int_equal(times_drawn[id]++, 0);
            const Batch *batch = &island.batches[island.objects[id].batch];
            assert_int_equal(drawn.commands[c].index_count, batch->index_count);
            assert_int_equal(drawn.commands[c].first_index, batch->first_index);
            assert_int_equal(drawn.commands[c].base_vertex, batch->base_vertex);
            assert_int_equal(drawn.commands[c].material, batch->material);
        }
    for (uint32_t id = 0; id < OBJECTS; id++) {
        const double inside = reach(frame, island.objects[id].sphere);
        if (fabs(inside) > 1e-3 && times_drawn[id] != (inside > 0)) // nearer, rounding decides
            stop_test("object %u reaches %g into the frustum, and is drawn %d times", id, inside,
                      times_drawn[id]);
    }
    return survivors;
}

static Frame looking(vec3 eye, vec3 target, float degrees)
{
    Frame frame = fly(0, TEST_WIDTH, TEST_HEIGHT, false);
    mat4 view, projection;
    glm_vec3_copy(eye, frame.eye);
    glm_lookat(eye, target, GLM_ZUP, view);
    glm_perspective(glm_rad(degrees), 1, 1, 2000, projection);
    glm_mat4_mul(projection, view, frame.view_projection);
    glm_frustum_planes(frame.view_projection, frame.planes);
    return frame;
}

TEST(survivors_match_a_cpu_cull_along_the_flight)
{
    for (int i = 0; i < 3; i++) {
        const Frame frame = fly(50 * i, 1 + i, 2, false);
        assert_in_range(assert_gpu_agrees_with_cpu(&frame), OBJECTS / 20, OBJECTS * 3 / 4);
    }
}

TEST(everything_then_nothing_then_a_few_survive)
{
    const Frame all = looking((vec3){0, 600, 0}, (vec3){0, 0, 0}, 90);
    const Frame none = looking((vec3){50000, 0, 0}, (vec3){50001, 0, 0}, 90);
    const Frame few = looking((vec3){100, 50, 0}, (vec3){100, 0, 0}, 2);
    assert_int_equal(assert_gpu_agrees_with_cpu(&all), OBJECTS);
    assert_int_equal(assert_gpu_agrees_with_cpu(&none), 0);
    assert_in_range(assert_gpu_agrees_with_cpu(&few), 3, 1000);
}

static int differing_pixels(const uint8_t *a, const uint8_t *b)
{
    int count = 0;
    for (int i = 0; i < TEST_BYTES; i += 4)
        count += memcmp(&a[i], &b[i], 4) != 0;
    return count;
}

// Where two objects have the same depth, the order of the atomics decides which one shows.
enum { MOST_TIES = TEST_WIDTH * TEST_HEIGHT / 200 };

TEST(culling_leaves_the_picture_as_it_was)
{
    static uint8_t culled[TEST_BYTES], whole[TEST_BYTES];
    Frame frame = fly(20, TEST_WIDTH, TEST_HEIGHT, false);
    draw_and_read(&frame, culled);
    memset(frame.planes, 0, sizeof frame.planes);
    draw_and_read(&frame, whole);
    assert_in_range(differing_pixels(culled, whole), 0, MOST_TIES);

    frame = fly(20, TEST_WIDTH, TEST_HEIGHT, true); // from behind, the culled objects are missed
    draw_and_read(&frame, culled);
    memset(frame.planes, 0, sizeof frame.planes);
    draw_and_read(&frame, whole);
    assert_true(differing_pixels(culled, whole) > 10 * MOST_TIES);
}
