// --cache, and large files that are read only when their shapes are missing.
#include "support/cli.h"

#include <string.h>

#include "app/scene/read/read.h"
#include "base/bytes.h"
#include "lib/scene/summary.h"
#include "support/folders.h"
#include "support/gltf_builder.h"
#include "support/meshes.h"

enum { CELLS = 354, TRIANGLES = 2 * CELLS * CELLS };
_Static_assert((int)TRIANGLES >= LEAST_EXCERPTED, "the files are large");

static const char *save_glb(const Mesh *mesh, const char *name)
{
    vec3s *positions = NULL;
    for (uint32_t i = 0; i < count_of(mesh->vertices); i++)
        arrput(positions, mesh->vertices[i].position);
    Builder builder = builder_start();
    builder_accessor(&builder, 5126, 3, positions, count_of(positions));
    builder_accessor(&builder, 5125, 1, mesh->indices, count_of(mesh->indices));
    builder_add(&builder, "meshes", "{'primitives':[{'attributes':{'POSITION':0},'indices':1}]}");
    builder_add(&builder, "nodes", "{'mesh':0}");
    builder_add(&builder, "scenes/0/nodes", "0");
    arrfree(positions);
    return builder_save(&builder, name);
}

static const char *save_ply(const Mesh *mesh, const char *name)
{
    char *header = format_text("ply\nformat binary_little_endian 1.0\nelement vertex %u\n"
                               "property float x\nproperty float y\nproperty float z\n"
                               "element face %u\nproperty list uchar int vertex_indices\n"
                               "end_header\n",
                               count_of(mesh->vertices), mesh_triangle_count(mesh));
    uint8_t *file = NULL;
    bytes_put(&file, header, strlen(header));
    for (uint32_t i = 0; i < count_of(mesh->vertices); i++)
        PUT_VALUE(&file, mesh->vertices[i].position);
    for (uint32_t i = 0; i < count_of(mesh->indices); i += 3) {
        arrput(file, 3);
        bytes_put(&file, &mesh->indices[i], 3 * sizeof *mesh->indices);
    }
    const char *path = scratch_file(name, file, arrlenu(file));
    arrfree(file);
    free(header);
    return path;
}

static Scene read_scene(const char *path, const char *folder)
{
    Scene scene;
    Error error;
    const ReadOptions options = {.excerpts = folder != NULL, .cache_folder = folder};
    assert_ok(scene_read(path, &options, &scene, &error), error);
    return scene;
}

static void assert_read_on_demand(const char *(*save)(const Mesh *, const char *), const char *name)
{
    const char *folder = scratch_path("excerpts");
    Mesh mesh = make_tile(CELLS, 0.2f), whole;
    const char *path = save(&mesh, name);
    Scene plain = read_scene(path, NULL), first = read_scene(path, folder),
          second = read_scene(path, folder);
    assert_true(first.meshes->source->kept.indices && !second.meshes->source->kept.indices);
    assert_int_equal(scene_triangle_count(&second), TRIANGLES);
    const Box box = scene_bounds(&second), expected = scene_bounds(&plain);
    assert_true(glms_vec3_eqv(box.low, expected.low) && glms_vec3_eqv(box.high, expected.high));
    assert_memory_equal(second.materials, plain.materials, offsetof(Material, double_sided) + 2);
    assert_string_equal(mesh_name(&second.names, 0), mesh_name(&plain.names, 0));
    Error error;
    assert_ok(mesh_read_whole(second.meshes, &whole, &error), error);
    assert_memory_equal(whole.vertices, plain.meshes->vertices, bytes_of(plain.meshes->vertices));
    assert_memory_equal(whole.indices, plain.meshes->indices, bytes_of(plain.meshes->indices));
    mesh_free(&whole);
    scene_free(&first);

    const Hash key = second.meshes->source->key;
#ifndef _WIN32 // where a mapped file cannot be replaced
    scratch_text(name, "something else");
    assert_false(mesh_read_whole(second.meshes, &whole, &error));
    assert_contains(error.text, "changed while it was read");
#endif
    scene_free(&second);
    mesh.vertices[777].position.y += 1e-6f;
    Scene changed = read_scene(save(&mesh, name), folder);
    assert_false(hash_equals(changed.meshes->source->key, key));
    scene_free(&changed);
    scene_free(&plain);
    mesh_free(&mesh);
}

TEST(a_large_glb_is_decoded_on_demand)
{
    assert_read_on_demand(save_glb, "large.glb");
}

TEST(a_large_ply_is_parsed_on_demand)
{
    assert_read_on_demand(save_ply, "large.ply");
}

static Hash picture_with(const char *scene, const char *cache)
{
    const char *output = scratch_path("picture.png");
    const Finished *run = onedraw("render", scene, "--show", "normals", "--size", "96x64", "--aa",
                                  "off", "--cache", cache, "-o", output);
    assert_status(run, 0);
    assert_string_equal(run->errors, "");
    Bytes file;
    Error error;
    assert_ok(os_read_file(output, SIZE_MAX, &file, &error), error);
    const Hash hash = hash_of(file.data, file.size);
    free(file.data);
    return hash;
}

TEST(every_start_draws_the_same_picture)
{
    Mesh mesh = make_tile(160, 0.2f);
    const char *scene = save_glb(&mesh, "hills.glb"), *folder = scratch_path("new/cache");
    mesh_free(&mesh);
    const Hash first = picture_with(scene, folder);
    assert_int_equal(file_count(folder), 2); // the scene's index and the shape
    assert_true(hash_equals(picture_with(scene, folder), first));
    assert_true(hash_equals(picture_with(scene, "off"), first));
    assert_false(os_is_folder("off"));
    assert_true(hash_equals(picture_with(scene, scene), first)); // no folder can be there
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_large_glb_is_decoded_on_demand),
        cmocka_unit_test(a_large_ply_is_parsed_on_demand),
        cmocka_unit_test(every_start_draws_the_same_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
