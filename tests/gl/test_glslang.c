// Has Khronos's reference compiler read every shader, since a driver forgives what another refuses.
#include "support/test.h"

#include <string.h>

#include "base/embedded.h"
#include "base/os.h"
#include "lib/gpu/source.h"

enum { ALL_FEATURES = (1 << FEATURE_COUNT) - 1, RIGID_FEATURES = ALL_FEATURES & ~USES_DEFORMED };

// Each is tried on the shaders whose own files test its last option, or else its `show`.
static const Variant VARIANTS[] = {
    {.features = ALL_FEATURES},
    {WITH_SHADOWS, .features = RIGID_FEATURES},
    {WITH_LIGHTS, .features = RIGID_FEATURES},
    {.options = WITH_PANORAMA},
    {WITH_BINDLESS, .features = RIGID_FEATURES},
    {WITH_BOUND_PER_CALL, .features = RIGID_FEATURES},
    {WITH_OCCLUSION | WITH_ATOMICS_64, .features = RIGID_FEATURES},
    {WITH_CASTERS, .features = RIGID_FEATURES, .show = SHOW_DEPTH_ONLY},
    {WITH_CASCADES, .features = RIGID_FEATURES, .show = SHOW_DEPTH_ONLY},
    {WITH_OCCLUSION | WITH_OCCLUDERS | WITH_PACKS, .features = RIGID_FEATURES},
    {WITH_IDENTIFY, .features = RIGID_FEATURES},
    {.options = WITH_IDENTIFY | WITH_DIRECT_CALLS},
    {.options = WITH_AMBIENT_OCCLUSION},
    {WITH_SOFTWARE, .features = RIGID_FEATURES, .arrays = 2},
    {WITH_PAGES, .features = ALL_FEATURES},
    {WITH_PAGES | WITH_PULLED_VERTICES, .features = ALL_FEATURES},
    {WITH_OCCLUDERS | WITH_LOOSE, .features = RIGID_FEATURES},
    {WITH_PACKS | WITH_LAYERS, .features = RIGID_FEATURES},
    {WITH_SECOND_ROUND, .features = RIGID_FEATURES},
    {WITH_MIXED_SIDES, .features = RIGID_FEATURES},
    {WITH_FEW_SAMPLERS, .features = RIGID_FEATURES},
    {.options = WITH_OCCLUSION},
    {.options = WITH_CLUSTER_TAGS},
    {.options = WITH_SCAN},
    {.options = WITH_CLUSTERS},
    {.show = SHOW_IDS},
    {.show = SHOW_NORMALS},
    {.show = SHOW_CLUSTERS},
    {.show = SHOW_RASTERISER},
    {.show = SHOW_FROZEN},
    {.show = SHOW_BOUNDS},
    {.show = SHOW_LOD},
    {.show = SHOW_BATCH},
    {.show = SHOW_OVERDRAW},
    {.show = SHOW_HI_Z},
    {.show = SHOW_WIREFRAME},
};

static bool is_stage(const char *path)
{
    return strncmp(path, "glsl/", 5) == 0 &&
           strstr(".comp.vert.frag.task.mesh", strrchr(path, '.'));
}

// Debian's glslang does not know GL_EXT_mesh_shader for OpenGL; Mesa compiles that variant.
static Source expand(const char *path, int version, Variant variant)
{
    variant.options |= strstr(path, "raster/") ? WITH_ATOMICS_64 | WITH_IDENTIFY : 0;
    variant.options |= strstr(path, "mesh/") ? WITH_MESH_NV : 0;
    variant.options |= strstr(path, "_casters.comp") ? WITH_CASCADES : 0;
    Source source;
    Error error;
    assert_ok(source_expand(&source, &(ShaderPlaces){0}, version, path, variant, &error), error);
    return source;
}

typedef struct {
    Source source;
    const char *file; // whose name tells the variant
} Shader;

static Shader write_shader(const char *path, int version, Variant variant)
{
    Shader shader = {.source = expand(path, version, variant)};
    char *name = format_text("gl%d-options-0x%x-features-0x%x-show-%d/%s", version, variant.options,
                             variant.features, variant.show, path);
    shader.file = scratch_text(name, shader.source.text);
    free(name);
    return shader;
}

// One run takes them all, since starting glslang costs more than a shader does. It prints each
// file's name before that file's errors.
static void validate(const Shader *shaders)
{
    const char **command = NULL;
    arrput(command, "glslangValidator");
    for (uint32_t i = 0; i < count_of(shaders); i++)
        arrput(command, shaders[i].file);
    arrput(command, NULL);
    const Finished run = os_run(command, 0);
    const char *mistake = strstr(run.output, "ERROR: ");
    for (uint32_t i = count_of(shaders); mistake && i-- > 0;) {
        const char *name = strstr(run.output, shaders[i].file);
        if (name && name < mistake) {
            Error error;
            source_explain(&shaders[i].source, mistake, &error);
            stop_test("%s: %s", shaders[i].file, error.text);
        }
    }
    if (run.status != 0)
        stop_test("glslangValidator ended with %d: %s", run.status, run.errors);
    free(run.output);
    free(run.errors);
    arrfree(command);
}

static bool heeds(const char *path, Variant variant)
{
    Source source;
    Error error;
    assert_ok(source_expand(&source, &(ShaderPlaces){0}, 46, path, (Variant){0}, &error), error);
    const char **defines = variant_defines(variant);
    const char *name =
        variant.options ? defines[__builtin_popcount(variant.options) - 1] : arrlast(defines);
    const bool found = strstr(strstr(source.text, "// Stands before"), name);
    arrfree(defines);
    source_free(&source);
    return found;
}

TEST(glslang_accepts_every_shader_in_every_variant)
{
    skip_unless(getenv("ONEDRAW_GLSLANG"), "opt-in"); // `make check-shaders` sets it
    Shader *shaders = NULL;
    for (const EmbeddedFile *file = embedded_files; file->path; file++) {
        if (!is_stage(file->path))
            continue;
        arrput(shaders, write_shader(file->path + 5, 45, (Variant){0}));
        for (size_t i = 0; !strstr(file->path, "labs/") && i < LENGTH(VARIANTS); i++)
            if (heeds(file->path + 5, VARIANTS[i]))
                arrput(shaders, write_shader(file->path + 5, 46, VARIANTS[i]));
    }
    assert_true(count_of(shaders) > 100);
    validate(shaders);
    for (uint32_t i = 0; i < count_of(shaders); i++)
        source_free(&shaders[i].source);
    arrfree(shaders);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(glslang_accepts_every_shader_in_every_variant),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
