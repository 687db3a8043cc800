// Paths as this system's users type them: with its own separator, and in any script.
#include "support/cli.h"

#include <string.h>

#include "app/scene/read/resolve.h"
#include "support/gltf_samples.h"

#define MODELS "\xd0\xbc\xd0\xbe\xd0\xb4\xd0\xb5\xd0\xbb\xd0\xb8 1" // Cyrillic
#define WOOD "\xe6\x9c\xa8"                                         // Chinese
#define ZOE "Zo\xc3\xab"

static const char *as_typed(const char *name)
{
    char *path = (char *)scratch_path(name);
    for (char *c = path; *c; c++)
        if (ON_WINDOWS && *c == '/')
            *c = '\\';
    return path;
}

TEST(a_model_finds_the_files_beside_it)
{
    const Bytes png = sample_png();
    scratch_file(MODELS "/maps/" WOOD ".png", png.data, png.size);
    free(png.data);
    scratch_text(MODELS "/" WOOD ".mtl", "newmtl wood\r\nmap_Kd maps\\" WOOD ".png\r\n");
    scratch_text(MODELS "/" ZOE ".obj", "mtllib " WOOD ".mtl\r\nusemtl wood\r\nv 0 0 0\r\n"
                                        "v 1 0 0\r\nv 0 1 0\r\nvt 0 0\r\nf 1/1 2/1 3/1\r\n");
    const Finished *run = onedraw("info", as_typed(MODELS "/" ZOE ".obj"), "--json");
    assert_int_equal(number_in(output_json(run), "textures"), 1);
    assert_null(strchr(run->output, '\r'));
    assert_refused(onedraw("info", as_typed(MODELS "/" WOOD ".obj")), 1, WOOD ".obj: No such file");
}

TEST(a_student_is_named_after_the_last_folder)
{
    assert_status(onedraw("lab", "start", "9", "--dir", as_typed("my class/" ZOE "/labs/")), 0);
    assert_true(os_is_file(scratch_path("my class/" ZOE "/labs/09-barriers/barriers.h")));
    scratch_text("my class/" WOOD "/notes.txt", "");
    // The last is what arrives when PowerShell has completed the folder's name.
    const char *const spellings[] = {"my class", "my class/", "my class\""};
    for (size_t i = 0; i < (ON_WINDOWS ? 3 : 2); i++) {
        const Finished *run = onedraw("lab", "grade", as_typed(spellings[i]));
        assert_status(run, 0);
        assert_contains(run->output, "\n\"" ZOE "\",0,");
        assert_contains(run->output, "\n\"" WOOD "\",0,");
    }
}

// Windows reads a path that starts with two slashes as one on the network.
TEST(a_model_cannot_name_a_network_path)
{
    Resolver *resolver = resolver_create();
    char *path = resolve_file(resolver, (FileName){.name = "\\\\.\\none\\wood.png",
                                                   .beside = {scratch_path("model.obj")}});
    assert_string_equal(path, "/./none/wood.png");
    free(path);
    resolver_destroy(resolver);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_finds_the_files_beside_it),
        cmocka_unit_test(a_student_is_named_after_the_last_folder),
        cmocka_unit_test(a_model_cannot_name_a_network_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
