// The formats that come through assimp.
#include <string.h>

#include "app/scene/summary.h"
#include "base/random.h"
#include "lib/scene/pose.h"
#include "support/gltf_samples.h"
#include "support/reader_checks.h"
#include "support/test.h"

#define OBJ_SQUARE "v 0 0 0\r\nv 1 0 0\r\nv 1 1 0\r\nv 0 1 0\r\nvt 0 0.25\r\nf 1/1 2/1 3/1 4/1"
#define PLY_HEADER(vertices, faces)                                                                \
    "ply\nformat ascii 1.0\nelement vertex " #vertices "\nproperty float x\nproperty float y\n"    \
    "property float z\nproperty uchar red\nproperty uchar green\nproperty uchar blue\n"            \
    "element face " #faces "\nproperty list uchar int vertex_indices\nend_header\n"
#define PLY_VERTICES "0 0 0 255 188 0\n1 0 0 255 188 0\n1 1 0 255 188 0\n0 1 0 255 188 0\n"

static const char ply[] = PLY_HEADER(4, 2) PLY_VERTICES "3 0 1 2\n3 0 2 3\n";

static const char stl[] =
    "solid s\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 1 1 0\nendloop\n"
    "endfacet\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 1 0\nvertex 0 1 0\nendloop\n"
    "endfacet\nendsolid s\n";

// Z is up, and the square rises by 4 in 2 s.
static const char dae[] =
    "<?xml version='1.0'?><COLLADA version='1.4.1'><asset><up_axis>Z_UP</up_axis></asset>"
    "<library_geometries><geometry id='g'><mesh><source id='p'>"
    "<float_array id='pa' count='12'>0 0 0 1 0 0 1 0 1 0 0 1</float_array><technique_common>"
    "<accessor source='#pa' count='4' stride='3'><param name='X'/><param name='Y'/>"
    "<param name='Z'/></accessor></technique_common></source>"
    "<vertices id='v'><input semantic='POSITION' source='#p'/></vertices><triangles count='2'>"
    "<input semantic='VERTEX' source='#v' offset='0'/><p>0 1 2 0 2 3</p></triangles></mesh>"
    "</geometry></library_geometries><library_animations><animation id='a'>"
    "<source id='t'><float_array id='ta' count='2'>0 2</float_array><technique_common>"
    "<accessor source='#ta' count='2'><param name='TIME' "
    "type='float'/></accessor></technique_common></source>"
    "<source id='z'><float_array id='za' count='2'>0 4</float_array><technique_common>"
    "<accessor source='#za' count='2'><param name='Z' "
    "type='float'/></accessor></technique_common></source>"
    "<sampler id='s'><input semantic='INPUT' source='#t'/><input semantic='OUTPUT' source='#z'/>"
    "</sampler><channel source='#s' target='n/place.Z'/></animation></library_animations>"
    "<library_visual_scenes><visual_scene id='w'><node id='n' name='n'>"
    "<translate sid='place'>0 0 0</translate><instance_geometry url='#g'/></node></visual_scene>"
    "</library_visual_scenes><scene><instance_visual_scene url='#w'/></scene></COLLADA>";

// Z is up, and a PNG of one pixel is embedded.
static const char fbx[] =
    "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
    "GlobalSettings: {\nProperties70: {\nP: \"UpAxis\", \"int\", \"Integer\", \"\",2\n}\n}\n"
    "Objects: {\nGeometry: 1, \"Geometry::g\", \"Mesh\" {\n"
    "Vertices: *12 {\na: 0,0,0,1,0,0,1,0,1,0,0,1\n}\nPolygonVertexIndex: *4 {\na: 0,1,2,-4\n}\n"
    "LayerElementMaterial: 0 {\nMappingInformationType: \"AllSame\"\n"
    "ReferenceInformationType: \"IndexToDirect\"\nMaterials: *1 {\na: 0\n}\n}\n"
    "Layer: 0 {\nLayerElement: {\nType: \"LayerElementMaterial\"\nTypedIndex: 0\n}\n}\n}\n"
    "Model: 2, \"Model::m\", \"Mesh\" {\nVersion: 232\n}\n"
    "Material: 3, \"Material::paint\", \"\" {\nShadingModel: \"phong\"\n}\n"
    "Texture: 4, \"Texture::t\", \"\" {\nRelativeFilename: \"maps\\t.png\"\n}\n"
    "Video: 5, \"Video::t\", \"Clip\" {\nRelativeFilename: \"maps\\t.png\"\nContent: , \""
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGM4kWIEAANWAV/oF4RSAAAAAElFTkSuQmCC"
    "\"\n}\n}\n"
    "Connections: {\nC: \"OO\",2,0\nC: \"OO\",1,2\nC: \"OO\",3,2\n"
    "C: \"OP\",4,3, \"DiffuseColor\"\nC: \"OO\",5,4\n}\n";

static const char *const samples[][2] = {
    {"a.OBJ", OBJ_SQUARE}, {"a.ply", ply}, {"a.stl", stl}, {"a.dae", dae}, {"a.fbx", fbx}};

TEST(each_format_gives_the_same_upright_welded_square)
{
    for (size_t i = 0; i < 2 * LENGTH(samples); i++) {
        char *text = format_text("%s%s", i % 2 ? "\xef\xbb\xbf" : "", samples[i / 2][1]);
        Scene scene = read_sound(scratch_text(samples[i / 2][0], text));
        assert_int_equal(scene_triangle_count(&scene), 2);
        assert_int_equal(count_of(scene.meshes[0].vertices), 4);
        assert_scene_bounds(&scene, v3(0, 0, 0), v3(1, 1, 0));
        scene_free(&scene);
        free(text);
    }
}

TEST(an_mtl_from_windows_finds_its_textures)
{
    const Bytes png = sample_png();
    scratch_file("kit/my maps/wood.png", png.data, png.size);
    scratch_file("kit/glow.png", png.data, png.size);
    free(png.data);
    scratch_text("kit/lib/a.mtl", "\xef\xbb\xbfnewmtl wood\r\nKd 0 0 0\r\nd 0.5\r\n"
                                  "map_Kd my maps\\wood.png\r\nmap_Ke C:\\art\\glow.png\r\n");
    Scene scene =
        read_sound(scratch_text("kit/a.obj", "mtllib lib\\a.mtl\r\nusemtl wood\r\n" OBJ_SQUARE));
    const Material *material = &scene.materials[scene.objects[0].material];
    assert_true(material->maps[MAP_BASE_COLOR].used && material->maps[MAP_EMISSIVE].used);
    assert_memory_equal(material->base_color, ((float[]){1, 1, 1, 0.5f}), 16);
    assert_int_equal(material->alpha_mode, ALPHA_BLEND);
    assert_true(scene.meshes[0].vertices[0].uv[0].y == 0.75f);
    scene_free(&scene);
}

TEST(what_an_obj_lacks_is_named)
{
    assert_warned(scratch_text("b.obj", "mtllib gone.mtl\nusemtl m\n" OBJ_SQUARE), "gone.mtl");
    scratch_text("c.mtl", "newmtl m\nKd 0.5 0 0\nmap_Kd gone.png\n");
    const char *path = scratch_text("c.obj", "mtllib c.mtl\nusemtl m\n" OBJ_SQUARE);
    assert_warned(path, "gone.png");
    Scene scene = read_sound(path);
    assert_true(scene.materials[0].base_color[0] == 0.5f);
    scene_free(&scene);
    assert_warned(scratch_text("d.obj", OBJ_SQUARE "\nl 1 2\n"), "points and lines");
}

TEST(colours_embedded_images_and_motion_come_through)
{
    Scene scene = read_sound(scratch_text("a.ply", ply));
    assert_memory_equal(scene.meshes[0].vertices[0].color, ((uint16_t[]){65535, 32957, 0, 65535}),
                        8);
    assert_true(scene.materials[0].base_color[0] == 1);
    scene_free(&scene);

    scene = read_sound(scratch_text("a.fbx", fbx));
    assert_true(scene.materials[0].maps[MAP_BASE_COLOR].used);
    assert_memory_equal(scene.images[0].pixels, ((uint8_t[]){200, 100, 50, 255}), 4);
    scene_free(&scene);

    scene = read_sound(scratch_text("a.dae", dae));
    assert_int_equal(count_of(scene.movers), 1);
    const Transform half = mover_transform(&scene, scene.movers, clip_key_at(scene.clips, 1));
    assert_point(transform_point(&half, v3(0, 0, 0)), v3(0, 2, 0), 1e-5f);
    scene_free(&scene);
}

TEST(a_skin_bends_its_mesh_and_leaves_unweighted_vertices)
{
    const char *scenes = strstr(dae, "<library_visual_scenes>");
    char *text = format_text(
        "%.*s<library_controllers><controller id='c'><skin source='#g'>"
        "<bind_shape_matrix>1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</bind_shape_matrix>"
        "<source id='j'><Name_array id='ja' count='1'>n</Name_array><technique_common>"
        "<accessor source='#ja' count='1'><param name='JOINT' type='name'/></accessor>"
        "</technique_common></source>"
        "<source id='b'><float_array id='ba' count='16'>1 0 0 5 0 1 0 0 0 0 1 0 0 0 0 1"
        "</float_array><technique_common><accessor source='#ba' count='1' stride='16'>"
        "<param name='TRANSFORM' type='float4x4'/></accessor></technique_common></source>"
        "<source id='k'><float_array id='ka' count='1'>1</float_array><technique_common>"
        "<accessor source='#ka' count='1'><param name='WEIGHT' type='float'/></accessor>"
        "</technique_common></source><joints><input semantic='JOINT' source='#j'/>"
        "<input semantic='INV_BIND_MATRIX' source='#b'/></joints><vertex_weights count='4'>"
        "<input semantic='JOINT' source='#j' offset='0'/>"
        "<input semantic='WEIGHT' source='#k' offset='1'/><vcount>0 0 1 1</vcount><v>0 0 0 0</v>"
        "</vertex_weights></skin></controller></library_controllers>"
        "<library_visual_scenes><visual_scene id='w'><node id='n' sid='n' name='n' type='JOINT'>"
        "<translate sid='place'>0 0 0</translate></node>"
        "<node id='m'><instance_controller url='#c'/></node>%s",
        (int)(scenes - dae), dae, strstr(dae, "</visual_scene>"));
    Scene scene = read_sound(scratch_text("skin.dae", text));
    vec3s *positions = pose_positions(scene.meshes, scene.clips, clip_key_at(scene.clips, 1));
    assert_point(positions[1], v3(1, 0, 0), 1e-5f);
    assert_point(positions[2], v3(6, 3, 0), 1e-5f);
    free(positions);
    scene_free(&scene);
    free(text);
}

TEST(a_binary_ply_may_start_with_a_line_feed)
{
    static const char binary[] =
        "ply\nformat binary_little_endian 1.0\nelement vertex 3\nproperty uchar x\n"
        "property uchar y\nproperty uchar z\nelement face 1\n"
        "property list uchar uchar vertex_indices\nend_header\n"
        "\n\0\0\0\1\0\0\0\2\3\0\1\2";
    Scene scene = read_sound(scratch_file("binary.ply", binary, sizeof binary - 1));
    assert_scene_bounds(&scene, v3(0, 0, 0), v3(10, 1, 2));
    scene_free(&scene);
}

TEST(the_header_of_a_binary_stl_may_hold_anything)
{
    const char *const headers[] = {"", "solid s", "\xef\xbb\xbfpart", "\xff\xfep"};
    for (size_t i = 0; i < LENGTH(headers); i++) {
        char file[134] = {[80] = 1}; // one triangle: a normal, then its corners
        snprintf(file, 80, "%s", headers[i]);
        memcpy(file + 96, (float[]){0, 0, 0, 1, 0, 0, 0, 2, 0}, 36);
        Scene scene = read_sound(scratch_file("binary.stl", file, sizeof file));
        assert_scene_bounds(&scene, v3(0, 0, 0), v3(1, 2, 0));
        scene_free(&scene);
    }
    assert_unreadable(scratch_file("wide.stl", "\xff\xfes\0o\0", 6), "UTF-16");
}

TEST(malformed_files_are_refused)
{
    assert_unreadable(scratch_text("e.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n"),
                      "out of range");
    assert_unreadable(scratch_text("e.obj", "v 0 0 0\nv 1 0 0\nv 0 nan 0\nf 1 2 3\n"),
                      "not finite");
    assert_unreadable(scratch_text("e.ply", PLY_HEADER(4, 1) PLY_VERTICES "3 0 1 9\n"),
                      "out of range");
    assert_unreadable(scratch_text("e.ply", PLY_HEADER(4, 3) PLY_VERTICES "3 0 1 2\n"),
                      "cut short");
    assert_unreadable(scratch_text("e.ply", PLY_HEADER(2000000000, 1) PLY_VERTICES), "cut short");
    assert_unreadable(scratch_file("e.ply", ply, 60), "cut short");
    static const char binary[] = "ply\nformat binary_big_endian 1.0\nelement face 1\n"
                                 "property list ushort uchar vertex_indices\nend_header\n\0\3ab";
    assert_unreadable(scratch_file("e.ply", binary, sizeof binary - 1), "cut short");
    assert_unreadable(scratch_file("e.stl", stl, 105), "cut short");
    assert_unreadable(scratch_file("e.dae", dae, sizeof dae / 2), "cannot be read");
    assert_unreadable(scratch_file("e.fbx", fbx, sizeof fbx / 2), "cannot be read");
}

TEST(damaged_files_do_no_harm)
{
    Random random = {1};
    uint32_t opened = 0, trials = 100;
    for (uint32_t trial = 0; trial < trials; trial++) {
        const char *const *sample = samples[trial % LENGTH(samples)];
        char *text = format_text("%s", sample[1]);
        const uint32_t place = random_below(&random, (uint32_t)strlen(text));
        text[place] = "9- \n"[random_below(&random, 4)];
        opened += assert_survives(scratch_text(sample[0], text));
        free(text);
    }
    assert_in_range(opened, 1, trials - 1);
}

TEST(an_obj_with_many_named_objects_opens)
{
    enum { OBJECTS = 150000 }; // assimp alone would pass its limit on time several times over
    const char *path = scratch_path("many.obj");
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs("v 0 0 0\nv 1 0 0\nv 0 1 0\n", file);
    for (int i = 0; i < OBJECTS; i++)
        fprintf(file, "o %06d\n%s", i, i % 1000 ? "" : "f 1 2 3\n");
    assert_int_equal(fclose(file), 0);
    Scene scene = read_sound(path);
    assert_int_equal(count_of(scene.objects), OBJECTS / 1000);
    scene_free(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_gives_the_same_upright_welded_square),
        cmocka_unit_test(an_mtl_from_windows_finds_its_textures),
        cmocka_unit_test(what_an_obj_lacks_is_named),
        cmocka_unit_test(colours_embedded_images_and_motion_come_through),
        cmocka_unit_test(a_skin_bends_its_mesh_and_leaves_unweighted_vertices),
        cmocka_unit_test(a_binary_ply_may_start_with_a_line_feed),
        cmocka_unit_test(the_header_of_a_binary_stl_may_hold_anything),
        cmocka_unit_test(malformed_files_are_refused),
        cmocka_unit_test(damaged_files_do_no_harm),
        cmocka_unit_test(an_obj_with_many_named_objects_opens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
