// Has Khronos's reference compiler read every shader, since a driver forgives what another refuses.
#include "support/test.h"

#include <string.h>

#include "base/embedded.h"
#include "base/os.h"
#include "lib/gpu/source.h"

#define ALL_FEATURES                                                                               \
    "BASE_COLOR_MAPS METALLIC_ROUGHNESS_MAPS NORMAL_MAPS OCCLUSION_MAPS EMISSIVE_MAPS SECOND_UV "  \
    "UV_TRANSFORMS SAMPLER_MODES ALPHA_MASKS UNLIT_MATERIALS DOUBLE_SIDED VERTEX_COLORS "          \
    "FLAT_SHADING SHOW_SHADED "

static const char *const VARIANTS[] = {
    "",
    ALL_FEATURES "DEFORMED",
    ALL_FEATURES "SHADOWS",
    ALL_FEATURES "BINDLESS",
    ALL_FEATURES "BOUND_PER_CALL",
    ALL_FEATURES "OCCLUSION ATOMICS_64",
    "OCCLUSION",
    "CLUSTER_TAGS",
    "SCAN",
    "CLUSTERS",
    "SHOW_SHADED",
    "SHOW_IDS",
    "SHOW_NORMALS",
    "SHOW_CLUSTERS",
    "SHOW_RASTERISER",
    "INSPECTING SHOW_FROZEN",
    "INSPECTING SHOW_BOUNDS",
    "INSPECTING SHOW_LOD",
    "INSPECTING SHOW_BATCH",
    "INSPECTING SHOW_OVERDRAW",
    "INSPECTING SHOW_HI_Z",
};

static bool is_stage(const char *path)
{
    return strncmp(path, "glsl/", 5) == 0 &&
           strstr(".comp.vert.frag.task.mesh", strrchr(path, '.'));
}

// Debian's glslang does not know GL_EXT_mesh_shader for OpenGL; Mesa compiles that variant.
static void validate(const char *path, int version, const char *variant)
{
    char *defines = format_text("%s %s %s", variant, strstr(path, "raster/") ? "ATOMICS_64" : "",
                                strstr(path, "mesh/") ? "MESH_NV" : "");
    Source source;
    Error error;
    assert_ok(source_expand(&source, &(ShaderPlaces){0}, version, path, defines, &error), error);
    const char *file = scratch_text(strrchr(path, '/') + 1, source.text);
    const Finished run = os_run((const char *[]){"glslangValidator", file, NULL}, 0);
    if (run.status != 0) {
        source_explain(&source, run.output, &error);
        stop_test("%s, with \"%s\" in GL %d: %s", path, defines, version, error.text);
    }
    free(run.output);
    free(run.errors);
    source_free(&source);
    free(defines);
}

// Whether the shader's own files test the variant's last name.
static bool heeds(const char *path, const char *variant)
{
    Source source;
    Error error;
    assert_ok(source_expand(&source, &(ShaderPlaces){0}, 46, path, "", &error), error);
    const char *last = strrchr(variant, ' ');
    const bool found = strstr(source.text, last ? last + 1 : variant);
    source_free(&source);
    return found;
}

TEST(glslang_accepts_every_shader_in_every_variant)
{
    if (!getenv("ONEDRAW_GLSLANG")) // `make check-shaders` sets it
        skip();
    uint32_t count = 0;
    for (const EmbeddedFile *file = embedded_files; file->path; file++)
        for (size_t i = 0; is_stage(file->path) && i < LENGTH(VARIANTS); i++)
            if (i == 0 || (!strstr(file->path, "labs/") && heeds(file->path + 5, VARIANTS[i]))) {
                validate(file->path + 5, i == 0 ? 45 : 46, VARIANTS[i]);
                count++;
            }
    assert_true(count > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(glslang_accepts_every_shader_in_every_variant),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
