// The library in someone else's context: its state, its framebuffer and its matrices.
#include "support/random_edits.h"

#include <string.h>

// A ball of radius 1 at the origin.
static OdWorld *ball_world(float red)
{
    OdWorld *world = host_world((OdDesc){0});
    const OdMeshDesc ball = host_ball(32, 0, false);
    od_object_add(world,
                  &(OdObjectDesc){od_mesh_add(world, &ball), host_paint(world, red, 0.2f, 0.2f),
                                  .transform = host_place(0, 0, 0, 1)});
    return world;
}

// All that GL will tell, whether or not the library knows of it. The caller frees the array.
static double *all_state(void)
{
    static const GLenum CHANGING[] = {GL_TIMESTAMP, 0x9049, 0x904a, 0x904b,
                                      0x87fb,       0x87fc, 0x87fd}; // the clock, and free memory
    static const GLenum INDEXED[] = {GL_SHADER_STORAGE_BUFFER_BINDING,
                                     GL_SHADER_STORAGE_BUFFER_START,
                                     GL_UNIFORM_BUFFER_BINDING,
                                     GL_UNIFORM_BUFFER_SIZE,
                                     GL_ATOMIC_COUNTER_BUFFER_BINDING,
                                     GL_IMAGE_BINDING_NAME,
                                     GL_COLOR_WRITEMASK,
                                     GL_VIEWPORT,
                                     GL_SCISSOR_BOX,
                                     GL_BLEND_SRC_RGB,
                                     GL_BLEND_DST_ALPHA,
                                     GL_BLEND_EQUATION_RGB};
    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, GL_FALSE);
    double *state = NULL, values[256];
    for (GLenum name = 0; name < 0x9500; name++) {
        memset(values, 0, 4 * sizeof *values);
        bool changes = false;
        for (size_t i = 0; i < LENGTH(CHANGING); i++)
            changes |= name == CHANGING[i];
        if (!changes)
            glGetDoublev(name, values);
        arrput(state, values[0] + 3 * values[1] + 5 * values[2] + 7 * values[3]);
    }
    GLint active;
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
    for (GLuint unit = 0; unit < 32; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        GLint value[4] = {0};
        for (size_t i = 0; i < LENGTH(INDEXED); i++) {
            glGetIntegeri_v(INDEXED[i], unit, value);
            arrput(state, value[0]);
        }
        const GLenum of_unit[] = {GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_2D_ARRAY,
                                  GL_TEXTURE_BINDING_3D, GL_TEXTURE_BINDING_CUBE_MAP,
                                  GL_SAMPLER_BINDING};
        for (size_t i = 0; i < LENGTH(of_unit); i++) {
            glGetIntegerv(of_unit[i], value);
            arrput(state, value[0]);
        }
        arrput(state, glIsEnabledi(GL_SCISSOR_TEST, unit % 16));
    }
    glActiveTexture((GLenum)active);
    while (glGetError() != GL_NO_ERROR) {
    }
    glDebugMessageControl(GL_DONT_CARE, GL_DEBUG_TYPE_ERROR, GL_DONT_CARE, 0, NULL, GL_TRUE);
    return state;
}

static void assert_state_is(const double *before)
{
    double *now = all_state();
    for (uint32_t i = 0; i < count_of(now); i++)
        if (now[i] != before[i])
            stop_test("state 0x%x was %g and is %g", i, before[i], now[i]);
    arrfree(now);
}

static void set_hostile_state(bool on, GLuint buffer, GLuint texture, GLuint volume, GLuint sampler)
{
    static const GLenum SWITCHES[] = {GL_BLEND,
                                      GL_CULL_FACE,
                                      GL_SCISSOR_TEST,
                                      GL_STENCIL_TEST,
                                      GL_DEPTH_CLAMP,
                                      GL_RASTERIZER_DISCARD,
                                      GL_FRAMEBUFFER_SRGB,
                                      GL_COLOR_LOGIC_OP,
                                      GL_POLYGON_OFFSET_FILL,
                                      GL_CLIP_DISTANCE0};
    for (size_t i = 0; i < LENGTH(SWITCHES); i++)
        (on ? glEnable : glDisable)(SWITCHES[i]);
    glScissor(1, 2, 3, 4);
    glDisablei(GL_SCISSOR_TEST, 1);
    if (glPolygonOffsetClamp)
        glPolygonOffsetClamp(0, 0, on ? 0.5f : 0);
    for (GLuint unit = 0; unit < 32; unit++)
        glBindTextureUnit(unit, on ? volume : 0);
    glViewport(5, 6, 7, 8);
    glColorMask(!on, GL_TRUE, !on, GL_TRUE);
    glDepthMask(!on);
    glFrontFace(on ? GL_CW : GL_CCW);
    glCullFace(on ? GL_FRONT : GL_BACK);
    glPolygonMode(GL_FRONT_AND_BACK, on ? GL_LINE : GL_FILL);
    glBlendEquation(on ? GL_MIN : GL_FUNC_ADD);
    glBlendFunci(1, on ? GL_DST_COLOR : GL_ONE, GL_ZERO);
    glDepthRange(on ? 0.25 : 0, 1);
    glClipControl(on ? GL_UPPER_LEFT : GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, on ? 3 : 0);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, on ? buffer : 0);
    glBindBuffer(GL_QUERY_BUFFER, on ? buffer : 0);
    for (GLuint unit = 0; unit < 8; unit++) {
        glBindTextureUnit(3 * unit, on ? texture : 0);
        glBindSampler(3 * unit, on ? sampler : 0);
        glBindBufferRange(GL_SHADER_STORAGE_BUFFER, unit, on ? buffer : 0, 256, 256);
        glBindBufferBase(GL_UNIFORM_BUFFER, unit, on ? buffer : 0);
        glBindImageTexture(unit, on ? texture : 0, 0, GL_FALSE, 0, GL_READ_ONLY, GL_R8);
    }
}

static HostPicture *edit_and_draw(void)
{
    OdWorld *world = host_world((OdDesc){0});
    Record record = record_start(200);
    record_build(&record, world);
    OdView view = host_view(30);
    view.no_shadows = view.no_antialiasing = view.no_ambient_occlusion = false;
    Random random = {5};
    for (int edit = 0; edit < 400; edit++)
        assert_done(world,
                    edit == 200 ? od_draw(world, &view) : random_edit(&record, world, &random));
    assert_done(world, od_finish(world));
    HostPicture *picture = host_draw(world, &view);
    assert_true(od_stats(world).gpu_ms > 0);
    od_destroy(world);
    return picture;
}

TEST(the_host_s_state_neither_changes_nor_matters)
{
    HostPicture *plain = edit_and_draw();
    GLuint buffer, texture, volume, sampler;
    glCreateBuffers(1, &buffer);
    glNamedBufferStorage(buffer, 1024, NULL, 0);
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, 1, GL_R8, 1, 1);
    glCreateTextures(GL_TEXTURE_3D, 1, &volume);
    glCreateSamplers(1, &sampler);
    set_hostile_state(true, buffer, texture, volume, sampler);
    double *before = all_state();
    HostPicture *hostile = edit_and_draw();
    assert_state_is(before);
    set_hostile_state(false, 0, 0, 0, 0);
    assert_int_equal(host_pixels_differing(plain, hostile), 0);
    arrfree(before);
    free(plain);
    free(hostile);
}

// Where the host's own matrices put the ball's nearest point, its depth must be the host's too.
static void check_depth(OdWorld *world, mat4s projection, OdDepth depth)
{
    OdView view = host_view(4);
    view.depth = depth;
    memcpy(view.projection, &projection, sizeof view.projection);
    HostPicture *picture = host_draw(world, &view);
    const vec4s clip = glms_mat4_mulv(projection, (vec4s){{0, 0, -3, 1}});
    const uint32_t x = (uint32_t)((clip.x / clip.w + 1) / 2 * HOST_WIDTH);
    const uint32_t y = (uint32_t)((clip.y / clip.w + 1) / 2 * HOST_HEIGHT);
    const float wanted = depth == OD_DEPTH_USUAL ? (clip.z / clip.w + 1) / 2 : clip.z / clip.w;
    assert_float_equal(picture->depths[y * HOST_WIDTH + x], wanted, 3e-4);
    assert_true(picture->colors[y * HOST_WIDTH + x][0] > picture->colors[y * HOST_WIDTH + x][2]);
    assert_float_equal(picture->depths[0], (depth == OD_DEPTH_REVERSED ? 0.0f : 1.0f), 0);
    free(picture);
}

TEST(depth_follows_the_host_s_projection_and_convention)
{
    OdWorld *world = ball_world(1);
    const mat4s projections[] = {glms_perspective(1, 2, 0.5f, 20),
                                 glms_frustum(-0.7f, 0.2f, -0.5f, 0.3f, 0.5f, 20),
                                 glms_ortho(-4, 2, -3, 1.5f, -2, 20)};
    for (size_t i = 0; i < LENGTH(projections); i++)
        for (OdDepth depth = 0; depth <= OD_DEPTH_REVERSED; depth++) {
            mat4s remap = glms_mat4_identity();
            remap.m22 = (const float[]){1, 0.5f, -0.5f}[depth];
            remap.m32 = depth == OD_DEPTH_USUAL ? 0 : 0.5f;
            check_depth(world, glms_mat4_mul(remap, projections[i]), depth);
        }
    check_depth(world, (mat4s){.m00 = 1, .m11 = 1, .m23 = -1, .m32 = 0.1f},
                OD_DEPTH_REVERSED); // no far plane
    od_destroy(world);
}

TEST(two_worlds_and_two_views_share_a_framebuffer)
{
    OdWorld *worlds[] = {ball_world(1), ball_world(0)};
    OdView views[] = {host_view(4), host_view(9)};
    HostPicture *picture = NULL;
    for (uint32_t draw = 0; draw < 8; draw++) { // each quarter twice
        OdView *view = &views[draw % 2];
        view->index = draw % 2;
        view->width = HOST_WIDTH / 2;
        view->height = HOST_HEIGHT / 2;
        view->x = (int32_t)(draw % 2 * view->width);
        view->y = (int32_t)(draw / 2 % 2 * view->height);
        free(picture);
        picture = host_draw(worlds[draw / 2 % 2], view);
    }
    for (uint32_t quarter = 0; quarter < 4; quarter++) {
        const uint32_t middle = (1 + quarter / 2 * 2) * HOST_HEIGHT / 4 * HOST_WIDTH +
                                (1 + quarter % 2 * 2) * HOST_WIDTH / 4;
        assert_int_equal(picture->colors[middle][0] > picture->colors[middle][1], quarter < 2);
        assert_float_equal(picture->depths[middle], (quarter % 2 ? 0.938f : 0.834f), 2e-3);
    }
    free(picture);
    od_destroy(worlds[0]);
    od_destroy(worlds[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_host_s_state_neither_changes_nor_matters),
        cmocka_unit_test(depth_follows_the_host_s_projection_and_convention),
        cmocka_unit_test(two_worlds_and_two_views_share_a_framebuffer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
