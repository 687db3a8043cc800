// Mesa's drivers for AMD and Intel, under tools/with-noop-gpu. They draw nothing there, so these
// tests look for refusals, GL errors, shaders that do not compile and work that grows too large.
#include "support/drawing.h"

#include <string.h>

#include "app/inspect/inspect.h"
#include "app/scene/builtin/builtin.h"
#include "lib/passes/clusters.h"
#include "support/cli.h"
#include "support/meshes.h"

static bool runs_on(const char *driver)
{
    const char *asked = getenv("ONEDRAW_NOOP_GPU");
    skip_unless(asked, "opt-in");
    assert_contains(gpu_can()->renderer, strcmp(asked, "iris") == 0 ? "Intel" : "AMD");
    return strcmp(asked, driver) == 0;
}

// A program can link and still fail in the driver's own compiler, which says so only here.
static void GLAD_API_PTR hear_compiler(GLenum source, GLenum type, GLuint id, GLenum severity,
                                       GLsizei length, const GLchar *message, const void *gl)
{
    (void)type, (void)id, (void)severity, (void)length;
    if (source != GL_DEBUG_SOURCE_SHADER_COMPILER || strstr(message, "compile failed")) {
        Error fault;
        error_set(&fault, "%s", message);
        gl_fail((Gl *)gl, &fault);
    }
}

static PFNGLUSEPROGRAMPROC use_program;
static uint32_t most_samplers;

static void GLAD_API_PTR count_samplers(GLuint program)
{
    use_program(program);
    GLint uniforms = 0;
    if (program)
        glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &uniforms);
    uint32_t samplers = 0;
    for (GLuint i = 0; i < (GLuint)uniforms; i++) {
        GLint size;
        GLenum type;
        glGetActiveUniform(program, i, 0, NULL, &size, &type, (char[1]){""});
        if (type == GL_SAMPLER_2D || type == GL_SAMPLER_2D_ARRAY ||
            type == GL_UNSIGNED_INT_SAMPLER_2D)
            samplers += (uint32_t)size;
    }
    most_samplers = MAX(most_samplers, samplers);
}

static Material material_with_every_map(uint32_t image)
{
    Material material = material_plain(v3(1, 1, 1));
    for (MapKind kind = 0; kind < MAP_KINDS; kind++)
        material.maps[kind] = map_of_image(image);
    material.maps[0].uv_set = 1;
    material.maps[0].uv_transform[0][0] = 2;
    material.maps[0].sampler.nearest = true;
    material.alpha_mode = ALPHA_MASK;
    material.alpha_cutoff = 0.5f;
    material.double_sided = true;
    material.clearcoat = material.sheen_color[0] = 1;
    return material;
}

// It has every feature, so that each shader is as large as it can be.
static LoadedScene *load_fullest_scene(void)
{
    Scene scene = builtin_find("crowd")->build(&(BuiltinOptions){.objects = 6});
    const uint32_t quad = add_mesh(&scene, make_quad(1));
    Vertex *corner = scene.meshes[quad].vertices;
    *corner = (Vertex){corner->position, .tangent = {TANGENT_ONE, 0, 0, TANGENT_ONE}};
    Material material = material_with_every_map(add_image(&scene, 1, 1, (uint8_t[4]){0}));
    add_at(&scene, quad, add_material(&scene, material), v3(0, 0, 0), 1);
    material.transmission = 1;
    add_at(&scene, quad, add_material(&scene, material), v3(0, 0, 1), 1);
    material.unlit = true;
    add_at(&scene, quad, add_material(&scene, material), v3(0, 0, 2), 1);
    const uint32_t large = add_mesh(&scene, make_bumpy_ball(65, BALL_SMOOTH));
    add_at(&scene, large, add_material(&scene, material_plain(v3(1, 1, 1))), v3(0, 0, 3), 1);
    arrput(scene.lights, ((Light){.intensity = v3(1, 1, 1)}));
    scene.panorama = (Panorama){2, 1, allocate(2, sizeof(vec3s))};

    LoadedScene *loaded = gpu_load(scene);
    assert_int_equal(loaded->renderer->scene.features & SHADER_FEATURES, SHADER_FEATURES);
    assert_non_null(loaded->layout.shapes[large].paged);
    force_clusters(loaded->renderer, NULL);
    return loaded;
}

static void assert_draws(LoadedScene *loaded, const Settings *settings)
{
    const Viewpoint viewpoint = {loaded->scene.cameras[0], 320, 180, .animated = true};
    Error error;
    most_samplers = 0;
    if (!inspect_draw(loaded, settings, &viewpoint, &(Inspection){.observer = viewpoint.camera},
                      &error) ||
        !gl_check(loaded->renderer->gpu.gl, &error))
        stop_test("%s, --show %s, --textures %s%s: %s", settings->method->name,
                  SHOW_NAMES[settings->show], TEXTURE_NAMES[loaded->renderer->textures.mode],
                  settings->forward ? ", forward" : "", error.text);
    const uint32_t more = gpu_can()->texture_arrays - FEW_TEXTURE_ARRAYS;
    // That method takes a sampler for each of this scene's 14 kinds of map.
    if (!(settings->method->webgpu_rules && settings->forward))
        assert_in_range(most_samplers, 1, GUARANTEED_SAMPLERS + more);
}

TEST(every_method_draws_every_view)
{
    const bool is_amd = runs_on("radeonsi");
    glDebugMessageControl(GL_DEBUG_SOURCE_SHADER_COMPILER, GL_DONT_CARE, GL_DONT_CARE, 0, NULL,
                          GL_TRUE);
    glDebugMessageCallback(hear_compiler, gpu_programs()->gl);
    use_program = glUseProgram;
    glUseProgram = count_samplers;
    if (!is_amd) // as on a driver with only the samplers that GL guarantees
        gpu_programs()->gl->can.texture_arrays = FEW_TEXTURE_ARRAYS;
    LoadedScene *loaded = load_fullest_scene();
    for (const Method *const *method = METHODS; *method; method++) {
        Error why;
        if (!method_can_run(*method, loaded->renderer, &why)) {
            if (*method != &MESH_SHADER && (is_amd || *method != &COMPUTE_RASTER))
                stop_test("%s", why.text);
            continue;
        }
        Settings settings = settings_default();
        settings.method = *method;
        settings.aa = settings.ao = true;
        for (settings.show = 0; settings.show < SHOW_DEPTH_ONLY; settings.show++)
            assert_draws(loaded, &settings);

        settings.show = SHOW_SHADED;
        settings.textures = TEXTURES_ARRAY;
        settings.compaction = COMPACTION_SCAN;
        assert_draws(loaded, &settings);
        settings.textures = TEXTURES_BEST;
        settings.forward = true;
        settings.cull = CULL_CORE;
        assert_draws(loaded, &settings);
    }
    glUseProgram = use_program;
}

TEST(every_built_in_scene_renders)
{
    (void)runs_on("");
    const char *const scenes[] = {"city", "night", "forest", "grid", "crowd", "swarm"};
    for (size_t i = 0; i < LENGTH(scenes); i++) {
        const Finished *run = onedraw("render", scenes[i], "--objects", "500", "--frames", "3",
                                      "-o", scratch_path("frame.png"), "--size", "320x180");
        assert_status(run, 0);
        assert_null(strstr(run->errors, "onedraw: ")); // such as that it fell back to software
    }
    assert_status(onedraw("render", "grid", "--objects", "9", "--show", "frozen", "-o",
                          scratch_path("legend.png"), "--size", "640x360"),
                  0);
    assert_status(onedraw("render", "grid", "--objects", "9", "--pick", "1,1", "-o",
                          scratch_path("picked.png"), "--size", "64x36"),
                  0);
}

static PFNGLMULTIDRAWELEMENTSINDIRECTCOUNTPROC multi_draw;
static uint64_t most_commands;

static void GLAD_API_PTR sum_max_draw_counts(GLenum mode, GLenum type, const void *commands,
                                             GLintptr count, GLsizei most, GLsizei stride)
{
    most_commands += (uint64_t)most;
    multi_draw(mode, type, commands, count, most, stride);
}

// That driver spends about 0.4 microseconds of CPU time on each, so this allows 4 ms.
TEST(a_frame_of_the_forest_leaves_room_for_few_commands_on_mesa_22_for_intel)
{
    skip_unless(runs_on("iris") && strstr(gpu_can()->version_text, "Mesa 22."), "opt-in");
    LoadedScene *loaded = gpu_load_builtin("forest", builtin_find("forest")->default_objects);
    const Settings settings = settings_default();
    const Viewpoint viewpoint = {loaded->scene.cameras[0], 1920, 1080, .animated = true};
    multi_draw = glMultiDrawElementsIndirectCount;
    glMultiDrawElementsIndirectCount = sum_max_draw_counts;
    gpu_draw(loaded, &settings, &viewpoint);
    glMultiDrawElementsIndirectCount = multi_draw;
    assert_in_range(most_commands, loaded->renderer->scene.batch_count, 10000);
}

TEST(a_gpu_that_is_too_old_gives_way_to_software_with_a_word)
{
    skip_unless(runs_on("iris"), "opt-in");
    const Finished run = os_run(
        (const char *[]){"env", "INTEL_STUB_GPU_PLATFORM=ivb", getenv("ONEDRAW"), "doctor", NULL},
        0);
    assert_contains(run.errors, "onedraw: using llvmpipe");
    assert_contains(run.errors, "because device 0 was refused: the driver is too old");
    assert_contains(run.output, "no GPU works");
    free(run.output);
    free(run.errors);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_method_draws_every_view),
        cmocka_unit_test(every_built_in_scene_renders),
        cmocka_unit_test(a_frame_of_the_forest_leaves_room_for_few_commands_on_mesa_22_for_intel),
        cmocka_unit_test(a_gpu_that_is_too_old_gives_way_to_software_with_a_word),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
