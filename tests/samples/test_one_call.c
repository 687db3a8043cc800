#define main sample_main
int main(int argc, char **argv);
#include "one_call.c" // NOLINT(bugprone-suspicious-include)
#undef main

#include "cpu_cull.h"

static Renderer gl;
static GLuint test_target, test_resolved;

static void GLAD_API_PTR draw_nothing(GLenum mode, GLenum type, const void *commands,
                                      GLintptr count, GLsizei most, GLsizei stride)
{
    (void)mode, (void)type, (void)commands, (void)count, (void)most, (void)stride;
}

static void draw_and_read(const Frame *frame, uint8_t pixels[TEST_BYTES])
{
    const PFNGLMULTIDRAWELEMENTSINDIRECTCOUNTPROC draw = glMultiDrawElementsIndirectCount;
    glMultiDrawElementsIndirectCount = pixels ? draw : draw_nothing;
    draw_frame(&gl, frame, TEST_WIDTH, TEST_HEIGHT);
    glMultiDrawElementsIndirectCount = draw;
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glGetNamedBufferSubData(gl.draw_count, 0, sizeof drawn.command_count, &drawn.command_count);
    glGetNamedBufferSubData(gl.commands, 0, sizeof drawn.commands, drawn.commands);
    glGetNamedBufferSubData(gl.visible, 0, sizeof drawn.visible, drawn.visible);
    if (pixels)
        read_pixels(test_target, test_resolved, TEST_WIDTH, TEST_HEIGHT, pixels);

    // Compaction leaves no empty command.
    assert_in_range(drawn.command_count, 0, BATCHES);
    for (uint32_t i = 0; i < drawn.command_count; i++)
        assert_true(drawn.commands[i].instance_count > 0);
}

TEST(each_sphere_holds_its_object_and_every_material_is_used)
{
    bool used[MATERIALS] = {0};
    assert_int_equal(island.object_count, 100000);
    for (int id = 0; id < OBJECTS; id++) {
        Object *object = &island.objects[id];
        const Batch *batch = &island.batches[object->batch];
        used[batch->material] = true;
        float farthest = 0;
        for (uint32_t i = 0; i < batch->index_count; i++) {
            const uint32_t index = island.indices[batch->first_index + i];
            vec3 world;
            glm_mat4_mulv3(object->model,
                           island.vertices[(uint32_t)batch->base_vertex + index].position, 1,
                           world);
            farthest = fmaxf(farthest, glm_vec3_distance(world, object->sphere));
        }
        assert_true(farthest > 0 && farthest <= object->sphere[3] * 1.0001f);
    }
    for (int i = 0; i < MATERIALS; i++)
        assert_true(used[i]);
}

// Software drivers draw the right picture without any barrier, so the calls themselves are watched.
static GLbitfield barriers_since_dispatch;
static int draws;

static void GLAD_API_PTR note_barrier(GLbitfield bits)
{
    barriers_since_dispatch |= bits;
}

static void GLAD_API_PTR check_clear(GLuint buffer, GLenum stored, GLenum format, GLenum type,
                                     const void *data)
{
    (void)buffer, (void)stored, (void)format, (void)type, (void)data;
    assert_true(barriers_since_dispatch & GL_BUFFER_UPDATE_BARRIER_BIT);
}

static void GLAD_API_PTR check_dispatch(GLuint x, GLuint y, GLuint z)
{
    (void)x, (void)y, (void)z;
    assert_true(barriers_since_dispatch & GL_SHADER_STORAGE_BARRIER_BIT);
    barriers_since_dispatch = 0;
}

static void GLAD_API_PTR check_draw(GLenum mode, GLenum type, const void *commands, GLintptr count,
                                    GLsizei most, GLsizei stride)
{
    (void)mode, (void)type, (void)commands, (void)count, (void)most, (void)stride;
    assert_true(barriers_since_dispatch & GL_COMMAND_BARRIER_BIT);
    assert_true(barriers_since_dispatch & GL_SHADER_STORAGE_BARRIER_BIT);
    barriers_since_dispatch = 0; // the next frame must not overwrite what this call still reads
    draws++;
}

TEST(a_frame_is_one_call_and_each_step_has_its_barrier)
{
    glMemoryBarrier = note_barrier;
    glClearNamedBufferData = check_clear;
    glDispatchCompute = check_dispatch;
    glMultiDrawElementsIndirectCount = check_draw;
    const Frame frame = fly(0, TEST_WIDTH, TEST_HEIGHT, false);
    draw_frame(&gl, &frame, TEST_WIDTH, TEST_HEIGHT);
    load_gl(eglGetProcAddress);
    assert_int_equal(draws, 1);
}

int main(void)
{
    build_scene(&island);
    open_device();
    gl = create_renderer(&island);
    test_target = create_target(TEST_WIDTH, TEST_HEIGHT, SAMPLES);
    test_resolved = create_target(TEST_WIDTH, TEST_HEIGHT, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, test_target);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(survivors_match_a_cpu_cull_along_the_flight),
        cmocka_unit_test(everything_then_nothing_then_a_few_survive),
        cmocka_unit_test(culling_leaves_the_picture_as_it_was),
        cmocka_unit_test(each_sphere_holds_its_object_and_every_material_is_used),
        cmocka_unit_test(a_frame_is_one_call_and_each_step_has_its_barrier),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
