// The queries, the selection and the finder, with no window.
#include "support/gpu.h"
#include "support/meshes.h"
#include "support/scenes.h"

#include <string.h>

#include "app/viewer/finder.h"
#include "app/viewer/overlay/canvas.h"
#include "app/viewer/selection.h"
#include "lib/layout/reference.h"

enum { WIDTH = 81, HEIGHT = 47, BALLS = 1500 };

static Settings settings;
static Viewpoint viewpoint;
static const Inspection INSPECTION;

// A wall, and balls all round the camera.
static DrawnFrame open_yard(Show show)
{
    Scene scene = scene_empty();
    arrput(scene.materials, material_plain(v3(1, 1, 1)));
    arrput(scene.meshes, make_cube(1));
    arrput(scene.meshes, make_bumpy_ball(3, BALL_SMOOTH));
    name_mesh(&scene.names, 0, names_add_text(&scene.names, "Стена wall"));
    name_mesh(&scene.names, 1, names_add_text(&scene.names, "Ball"));
    add_object(&scene, 0, 0, placed(v3(0, 0, -10), v3(3, 2, 0.1f)));
    for (uint32_t i = 0; i < BALLS; i++) {
        const float turn = 2.4f * (float)i, distance = 4 + 0.04f * (float)i;
        add_at(&scene, 1, 0, v3(distance * sinf(turn), -1.5f, distance * cosf(turn)), 0.5f);
    }
    scene.draw_distance = 45;
    settings = settings_default();
    settings.show = show;
    settings.cull = CULL_CORE | CULL_OCCLUSION;
    viewpoint = (Viewpoint){.camera = camera_looking_at(v3(0, 0, 0), v3(0, 0, -1), 0.9f, 0.1f),
                            .width = WIDTH,
                            .height = HEIGHT};
    return (DrawnFrame){gpu_load(scene), &settings, &viewpoint, &INSPECTION};
}

static void draw(const DrawnFrame *frame)
{
    Error error;
    assert_ok(inspect_draw(frame->loaded, &settings, &viewpoint, &INSPECTION, &error), error);
}

TEST(every_explanation_agrees_with_the_frame_and_the_cpu_reference)
{
    const DrawnFrame frame = open_yard(SHOW_IDS);
    LoadedScene *loaded = frame.loaded;
    Renderer *r = loaded->renderer;
    draw(&frame);
    command_log_watch(loaded->command_log, UINT32_MAX);
    draw(&frame);
    command_log_end_frame(loaded->command_log);
    const FrameReport report = reports_take_last(&r->reports);

    static uint32_t slots[BALLS + 1];
    static GpuExplanation answers[BALLS + 1];
    static Explanation all[BALLS + 1];
    for (uint32_t i = 0; i <= BALLS; i++)
        slots[i] = slot_of_object(loaded, i);
    buffer_read(&r->gpu, query_objects(&frame, slots, BALLS + 1, true), 0, sizeof answers, answers);
    for (uint32_t i = 0; i <= BALLS; i++)
        all[i] = explanation_of(loaded, &settings, &answers[i]);
    explanations_find_commands(all, BALLS + 1, command_log_read(loaded->command_log, true));

    const GpuView view = frame_view(r, &settings, &viewpoint).gpu;
    uint32_t counts[4] = {0}, behind_wall = 0, triangles = 0;
    for (const Explanation *each = all; each <= all + BALLS; each++) {
        const bool is_drawn = each->gpu.fate == FATE_DRAWN;
        counts[each->gpu.fate]++;
        behind_wall += each->hidden_by.object == 0;
        assert_int_equal(each->names.object, each - all);
        assert_int_equal(each->buffer > 0, is_drawn);
        assert_true(each->gpu.covers_no_pixel || (deciding_margin(&each->gpu) >= 0) == is_drawn);
        if (!is_drawn)
            continue;
        triangles += each->triangles;
        const GpuObject *object = &loaded->layout.objects[each->gpu.object];
        assert_int_equal(each->gpu.batch, reference_cull(&loaded->layout, &view, object).batch);
        assert_int_equal(each->command.index_count, 3 * each->triangles);
        assert_true(each->error <= settings.lod_error && each->coarser_error >= settings.lod_error);
    }
    assert_int_equal(counts[FATE_DRAWN], report.drawn_objects);
    assert_int_equal(counts[FATE_TOO_FAR], report.too_far);
    assert_int_equal(counts[FATE_OCCLUDED], report.occluded);
    assert_int_equal(triangles, report.drawn_triangles);
    assert_true(behind_wall > 20);
}

TEST(a_pick_is_what_the_picture_of_ids_shows)
{
    const DrawnFrame frame = open_yard(SHOW_IDS);
    Renderer *r = frame.loaded->renderer;
    draw(&frame);
    const Image ids = renderer_read_color(r);
    for (uint32_t pixel = 0; pixel < WIDTH * HEIGHT; pixel += 23) {
        uint32_t slot = 0;
        buffer_read(&r->gpu, query_pixel(&frame, pixel % WIDTH, pixel / WIDTH), 0, sizeof slot,
                    &slot);
        const uint32_t color = (slot + 1) * 0x9e3779u; // as shading/show.glsl has it
        assert_memory_equal(&ids.pixels[4 * (size_t)pixel], &color, 3);
    }
    free(ids.pixels);
}

static uint32_t waits;

static GLenum GLAD_API_PTR never_ready(GLsync fence, GLbitfield flags, GLuint64 timeout)
{
    (void)fence, (void)flags;
    waits += timeout > 0;
    return GL_TIMEOUT_EXPIRED;
}

static void GLAD_API_PTR count_read(GLuint buffer, GLintptr offset, GLsizeiptr size, void *data)
{
    (void)buffer, (void)offset, (void)size, (void)data;
    waits++;
}

static void run_frames(const DrawnFrame *frame, Selection *selection, int count)
{
    CommandLog *log = frame->loaded->command_log;
    for (int i = 0; i < count; i++) {
        command_log_watch(log, command_log_enough(log));
        draw(frame);
        command_log_end_frame(log);
        selection_update(selection, frame, command_log_read(log, false));
        glFinish();
    }
}

TEST(frames_go_on_while_the_gpu_has_not_answered)
{
    const DrawnFrame frame = open_yard(SHOW_IDS);
    Selection selection = {0};
    selection_set(&selection, 1, true);
    selection_pick(&selection, (vec2s){{0.5f, 0.4f}});
    const PFNGLCLIENTWAITSYNCPROC wait = glad_glClientWaitSync;
    const PFNGLGETNAMEDBUFFERSUBDATAPROC read = glad_glGetNamedBufferSubData;
    glad_glClientWaitSync = never_ready;
    glad_glGetNamedBufferSubData = count_read;
    run_frames(&frame, &selection, 6);
    glad_glClientWaitSync = wait;
    glad_glGetNamedBufferSubData = read;
    assert_int_equal(waits, 0);
    assert_true(selection_is_pending(&selection));

    run_frames(&frame, &selection, 3);
    assert_false(selection_is_pending(&selection));
    assert_string_equal(selection.explanation.names.name, "Стена wall");
    assert_int_equal(selection.explanation.buffer, 1);
    selection_free(&selection);
}

TEST(the_wireframe_shows_the_diagonal_of_the_wall)
{
    const DrawnFrame frame = open_yard(SHOW_WIREFRAME);
    draw(&frame);
    const Image picture = renderer_read_color(frame.loaded->renderer);
    const uint8_t *row = &picture.pixels[(size_t)4 * WIDTH * (HEIGHT / 2 - 4)]; // above the balls
    uint32_t lines = 0;
    for (int x = -12; x <= 12; x++) { // within the wall, which is 3 wide for 2 high
        const bool is_lit = row[4 * (size_t)(WIDTH / 2 + x)] > 180;
        assert_true(!is_lit || abs(x) == 6);
        lines += is_lit;
    }
    assert_int_equal(lines, 1);
    free(picture.pixels);
}

TEST(a_mesh_with_pages_has_a_wireframe_and_can_be_picked)
{
    DrawnFrame frame = open_yard(SHOW_WIREFRAME);
    Scene scene = scene_empty();
    arrput(scene.materials, material_plain(v3(1, 1, 1)));
    arrput(scene.meshes, make_bumpy_ball(72, BALL_SMOOTH));
    add_at(&scene, 0, 0, v3(0, 0, -1.3f), 1);
    frame.loaded = gpu_load(scene);
    assert_true(layout_has_pages(&frame.loaded->layout));
    settings.cull = CULL_ALL;
    settings.lod_error = 0;
    Renderer *r = frame.loaded->renderer;
    draw(&frame);

    const Image picture = renderer_read_color(r);
    uint32_t lit = 0, slot = NO_OBJECT;
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++)
        lit += picture.pixels[4 * i] > 120;
    assert_in_range(lit, WIDTH * HEIGHT / 5, WIDTH * HEIGHT * 9 / 10);
    buffer_read(&r->gpu, query_pixel(&frame, WIDTH / 2, HEIGHT / 2), 0, sizeof slot, &slot);
    assert_int_equal(slot, 0);
    free(picture.pixels);
}

TEST(the_finder_matches_parts_of_names_a_few_objects_at_a_time)
{
    LoadedScene *loaded = open_yard(SHOW_IDS).loaded;
    Finder finder = {0};
    for (const char *letter = "aLL"; *letter; letter++)
        finder_type(&finder, (uint32_t)*letter);
    finder_search(&finder, loaded, -1);
    assert_false(finder.is_done);
    finder_search(&finder, loaded, -1);
    assert_true(finder.is_done);
    assert_int_equal(count_of(finder.found), BALLS + 1);

    finder_free(&finder);
    finder_type(&finder, 0x442); // т
    finder_type(&finder, 0x58c1);
    finder_erase(&finder);
    finder_search(&finder, loaded, 10);
    assert_int_equal(count_of(finder.found), 1);
    finder_free(&finder);
}

TEST(a_name_keeps_to_its_width_and_shows_what_cannot_be_drawn_as_a_code)
{
    Canvas canvas;
    canvas_create(&canvas, open_yard(SHOW_IDS).loaded->renderer->gpu.programs);
    canvas_begin(&canvas, WIDTH, HEIGHT, 1);
    const TextStyle plain = {0};
    assert_float_equal(canvas_name(&canvas, 0, 0, plain, "стена %s", 200), 8 * COLUMN, 0);
    assert_float_equal(canvas_name(&canvas, 0, 0, plain, "\x1b", 200), strlen("<1B>") * COLUMN, 0);
    assert_float_equal(canvas_name(&canvas, 0, 0, plain, "e\u0301", 200), COLUMN, 0);

    char *endless = memset(allocate(1 << 20, 1), 'x', (1 << 20) - 1);
    assert_float_equal(canvas_name(&canvas, 0, 0, plain, endless, 200), 200, 0);
    assert_ptr_equal(canvas_fit(&canvas, plain, endless, &(float){200}), endless + 200 / COLUMN);
    free(endless);
    canvas_destroy(&canvas);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_explanation_agrees_with_the_frame_and_the_cpu_reference),
        cmocka_unit_test(a_pick_is_what_the_picture_of_ids_shows),
        cmocka_unit_test(frames_go_on_while_the_gpu_has_not_answered),
        cmocka_unit_test(the_wireframe_shows_the_diagonal_of_the_wall),
        cmocka_unit_test(a_mesh_with_pages_has_a_wireframe_and_can_be_picked),
        cmocka_unit_test(the_finder_matches_parts_of_names_a_few_objects_at_a_time),
        cmocka_unit_test(a_name_keeps_to_its_width_and_shows_what_cannot_be_drawn_as_a_code),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
