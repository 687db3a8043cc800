// What the specification demands and software drivers forgive, checked by listening to the GL
// calls.
#include "support/drawing.h"

#include <string.h>

#include "app/methods/methods.h"
#include "lib/render/clusters/clusters.h"
#include "lib/render/inspect/inspect.h"

// GL's function pointers carry no context, so the listeners share this.
static struct {
    PFNGLMEMORYBARRIERPROC barrier;
    PFNGLUSEPROGRAMPROC use;
    GLbitfield since_cull, since_draw, since_background; // the barriers' bits
    uint32_t checks, hazards, unbound_blocks;
} heard;

static void GLAD_API_PTR hear_barrier(GLbitfield bits)
{
    heard.since_cull |= bits;
    heard.since_draw |= bits;
    heard.since_background |= bits;
    heard.barrier(bits);
}

static void count_unbound_blocks(GLuint program, GLenum kind, GLenum binding_name)
{
    GLint blocks = 0;
    glGetProgramInterfaceiv(program, kind, GL_ACTIVE_RESOURCES, &blocks);
    for (GLuint i = 0; i < (GLuint)blocks; i++) {
        GLint binding = 0, buffer = 0;
        glGetProgramResourceiv(program, kind, i, 1, &(GLenum){GL_BUFFER_BINDING}, 1, NULL,
                               &binding);
        glGetIntegeri_v(binding_name, (GLuint)binding, &buffer);
        heard.unbound_blocks += buffer == 0;
    }
}

static void expect(GLbitfield since, GLbitfield bit)
{
    heard.checks++;
    heard.hazards += !(since & bit);
}

static void GLAD_API_PTR hear_program(GLuint program)
{
    heard.use(program);
    if (!program)
        return;
    count_unbound_blocks(program, GL_UNIFORM_BLOCK, GL_UNIFORM_BUFFER_BINDING);
    count_unbound_blocks(program, GL_SHADER_STORAGE_BLOCK, GL_SHADER_STORAGE_BUFFER_BINDING);

    char path[64];
    glGetObjectLabel(GL_PROGRAM, program, sizeof path, NULL, path);
    if (strstr(path, "_phase"))
        heard.since_cull = 0;
    if (strstr(path, ".vert"))
        heard.since_draw = 0;
    if (strstr(path, "build_pyramid"))
        expect(heard.since_cull, GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
    if (strstr(path, "move_objects"))
        expect(heard.since_draw, GL_SHADER_STORAGE_BARRIER_BIT);
    if (strstr(path, "background")) {
        expect(heard.since_background, GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
        heard.since_background = 0;
    }
}

static bool draw_twice(Stage *stage, const Method *method, Show show, Error *error)
{
    Settings settings = plain_settings(method);
    settings.show = show;
    Shot shot = first_shot(stage);
    shot.animated = true;
    bool ok = true;
    for (int frame = 0; ok && frame < 2; frame++)
        ok = inspect_draw(stage->renderer, &settings, &shot, &(Inspection){0}, error);
    return ok;
}

TEST(stores_wait_for_earlier_reads_and_every_block_has_a_buffer)
{
    Stage *stage = gpu_stage_of_builtin("crowd", 20);
    heard.barrier = glMemoryBarrier;
    heard.use = glUseProgram;
    heard.since_draw = heard.since_background = GL_ALL_BARRIER_BITS;
    glMemoryBarrier = hear_barrier;
    glUseProgram = hear_program;
    Error error;
    const bool ok = draw_twice(stage, &CPU_CULL, SHOW_BOUNDS, &error) &&
                    draw_twice(stage, &CPU_CULL, SHOW_IDS, &error) &&
                    draw_twice(stage, &MULTIDRAW, SHOW_IDS, &error);
    glMemoryBarrier = heard.barrier;
    glUseProgram = heard.use;
    assert_ok(ok, error);
    assert_int_equal(heard.checks, 7 + 7 + 4); // moves, backgrounds and pyramids
    assert_int_equal(heard.hazards, 0);
    assert_int_equal(heard.unbound_blocks, 0);
}

static struct {
    PFNGLDISPATCHCOMPUTEPROC dispatch;
    PFNGLTEXTUREBARRIERPROC barrier;
    const Renderer *r;
    uint32_t draws_at_barrier;
    uint64_t frame_at_barrier;
    uint32_t depth_reads, stale_depth_reads, without_framebuffer;
} dispatches;

static void GLAD_API_PTR hear_texture_barrier(void)
{
    dispatches.draws_at_barrier = dispatches.r->draw_calls;
    dispatches.frame_at_barrier = dispatches.r->reports.frames;
    dispatches.barrier();
}

static void GLAD_API_PTR hear_dispatch(GLuint x, GLuint y, GLuint z)
{
    const Renderer *r = dispatches.r;
    GLint texture = 0;
    glActiveTexture(GL_TEXTURE0 + TEXTURE_DEPTH);
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &texture);
    if ((GLuint)texture == r->target.depth) {
        dispatches.depth_reads++;
        dispatches.stale_depth_reads += dispatches.draws_at_barrier != r->draw_calls ||
                                        dispatches.frame_at_barrier != r->reports.frames;
    }
    dispatches.without_framebuffer +=
        glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE;
    dispatches.dispatch(x, y, z);
}

// OpenGL 4.6, sections 9.3.1 and 9.4.4.
TEST(dispatches_have_a_whole_framebuffer_and_fetch_its_depth_after_a_texture_barrier)
{
    Stage *stage = gpu_stage_of_builtin("crowd", 20);
    dispatches.r = stage->renderer;
    dispatches.dispatch = glDispatchCompute;
    dispatches.barrier = glTextureBarrier;
    glDispatchCompute = hear_dispatch;
    glTextureBarrier = hear_texture_barrier;
    Error error;
    bool ok = draw_twice(stage, &MULTIDRAW, SHOW_LOD, &error);
    if (gpu_can()->atomics_64)
        ok = ok && draw_twice(stage, &COMPUTE_RASTER, SHOW_IDS, &error);
    glDispatchCompute = dispatches.dispatch;
    glTextureBarrier = dispatches.barrier;
    assert_ok(ok, error);
    assert_true(dispatches.depth_reads >= 8);
    assert_int_equal(dispatches.stale_depth_reads, 0);
    assert_int_equal(dispatches.without_framebuffer, 0);
}

// With buffers of at most `bytes`. It must fail each time, and not only when the buffer is made.
static void assert_always_refused(Stage *stage, const Method *method, uint64_t bytes,
                                  const char *why)
{
    Capabilities *can = &stage->renderer->gl->can;
    const uint64_t real = can->storage_block_bytes;
    Settings settings = plain_settings(method);
    settings.show = SHOW_IDS;
    const Shot shot = shot_from_origin(256, 256);
    for (int frame = 0; frame < 2; frame++) {
        Error error;
        can->storage_block_bytes = bytes;
        const bool ok = frame_draw(stage->renderer, &settings, &shot, &error);
        can->storage_block_bytes = real;
        gl_check(stage->renderer->gl, &(Error){""});
        assert_false(ok);
        assert_contains(error.text, why);
    }
    assert_true(gpu_draw(stage, &settings, &shot).drawn_objects > 0);
}

TEST(an_animation_that_does_not_fit_fails_every_frame)
{
    Scene scene = scene_of_shapes();
    Clip clip = {.joint_count = 1};
    for (int key = 0; key < 1000; key++) {
        arrput(clip.times, (float)key);
        arrput(clip.joints, placed(v3(0, 0, -4), v3(1, 1, 1)));
    }
    arrput(scene.clips, clip);
    const uint32_t object = add_object(&scene, CUBE, 0, clip.joints[0]);
    arrput(
        scene.movers,
        ((Mover){.object = object, .outer = transform_identity(), .inner = transform_identity()}));
    assert_always_refused(gpu_stage(scene), &MULTIDRAW, 1 << 14, "the animation keys need");
}

static Stage *one_cube(void)
{
    Scene scene = scene_of_shapes();
    add_at(&scene, CUBE, 0, v3(0, 0, -4), 1);
    return gpu_stage(scene);
}

TEST(a_visibility_buffer_that_does_not_fit_fails_every_frame)
{
    Stage *stage = one_cube();
    gpu_require(stage, &COMPUTE_RASTER);
    assert_always_refused(stage, &COMPUTE_RASTER, 1 << 18, "the visibility buffer's pixels need");
}

TEST(objects_are_drawn_whole_if_the_clusters_copy_of_the_indices_does_not_fit)
{
    const Method *const methods[] = {&MULTIDRAW, &COMPUTE_RASTER};
    for (int i = 0; i < 1 + gpu_can()->atomics_64; i++) {
        Scene scene = scene_of_shapes();
        scene.materials[0].double_sided = true;
        add_at(&scene, BALL, 0, v3(0, 0, -2), 1);
        Stage *stage = gpu_stage(scene);
        const Layout *layout = &stage->layout;
        Capabilities *can = &stage->renderer->gl->can;
        const uint64_t real = can->storage_block_bytes;
        can->storage_block_bytes = MAX(bytes_of(layout->vertices), bytes_of(layout->indices));
        const bool copy_fits = 2 * bytes_of(layout->indices) < can->storage_block_bytes;
        force_clusters(stage->renderer, NULL);
        can->storage_block_bytes = real;
        assert_false(copy_fits);

        Settings settings = plain_settings(methods[i]);
        settings.show = SHOW_IDS;
        const Shot shot = shot_from_origin(64, 64);
        Picture picture = picture_take(stage, &settings, &shot);
        assert_int_equal(picture.report.clusters_tested, 0);
        assert_true(picture.depth[32 * 64 + 32] > 0);
        picture_free(&picture);
    }
}

TEST(the_widest_picture_has_a_pyramid)
{
    Stage *stage = one_cube();
    Settings settings = plain_settings(&MULTIDRAW);
    settings.show = SHOW_IDS;
    const Shot shot = shot_from_origin(gpu_can()->texture_size, 4);
    for (int frame = 0; frame < 2; frame++)
        assert_int_equal(gpu_draw(stage, &settings, &shot).drawn_objects, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stores_wait_for_earlier_reads_and_every_block_has_a_buffer),
        cmocka_unit_test(
            dispatches_have_a_whole_framebuffer_and_fetch_its_depth_after_a_texture_barrier),
        cmocka_unit_test(an_animation_that_does_not_fit_fails_every_frame),
        cmocka_unit_test(a_visibility_buffer_that_does_not_fit_fails_every_frame),
        cmocka_unit_test(objects_are_drawn_whole_if_the_clusters_copy_of_the_indices_does_not_fit),
        cmocka_unit_test(the_widest_picture_has_a_pyramid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
