// FBX and DAE, which come through assimp, and what they have in common with OBJ, PLY and STL.
#include <string.h>

#include "base/random.h"
#include "lib/scene/pose.h"
#include "lib/scene/summary.h"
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
    "<library_geometries><geometry id='g' name='g'><mesh><source id='p'>"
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
    "<library_visual_scenes><visual_scene id='w'><node id='n' name='Tür 1'>"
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

TEST(each_format_names_its_node_and_its_mesh)
{
    static const char *const expected[][2] = {
        {"a", "a"}, {"a", "a"}, {"s", "s"}, {"Tür 1", "g"}, {"m", "g"}};
    for (size_t i = 0; i < LENGTH(samples); i++) {
        Scene scene = read_sound(scratch_text(samples[i][0], samples[i][1]));
        const Names *names = &scene.names;
        assert_string_equal(name_text(names, object_names(names, 0, 0).node), expected[i][0]);
        assert_string_equal(mesh_name(names, 0), expected[i][1]);
        if (samples[i][1] == fbx)
            assert_string_equal(material_name(names, 0), "paint");
        scene_free(&scene);
    }
}

TEST(a_dae_track_moves_its_own_node_and_not_a_namesake)
{
    const char *node = strstr(dae, "<node id");
    char *text =
        format_text("%.*s<node id='still' name='Tür 1'><instance_geometry url='#g'/></node>%s",
                    (int)(node - dae), dae, node);
    Scene scene = read_sound(scratch_text("namesakes.dae", text));
    assert_int_equal(count_of(scene.movers), 1);
    assert_int_equal(scene.movers[0].object, 1);
    scene_free(&scene);
    free(text);
}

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
    const Transform half = mover_transform(&scene, scene.movers, AT_SECONDS(1));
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
    vec3s *positions = allocate(count_of(scene.meshes->vertices), sizeof *positions);
    Pose pose = pose_at(&scene, 0, AT_SECONDS(1));
    pose_vertices(scene.meshes, &pose, positions, NULL);
    pose_free(&pose);
    assert_point(positions[1], v3(1, 0, 0), 1e-5f);
    assert_point(positions[2], v3(6, 3, 0), 1e-5f);
    free(positions);
    scene_free(&scene);
    free(text);
}

// The mesh is moved by its parent, a pivot and itself, and the bone has not moved since binding.
TEST(an_fbx_skin_at_rest_stays_where_its_mesh_is)
{
#define MODEL(id, kind, properties)                                                                \
    "Model: " #id ", \"Model::m" #id "\", \"" kind                                                 \
    "\" {\nVersion: 232\nProperties70: {\n" properties "}\n}\n"
#define PLACE(name, values) "P: \"" name "\", \"Vector3D\", \"\", \"A\"," values "\n"
    const char *text =
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nObjects: {\n"
        "Geometry: 1, \"Geometry::g\", \"Mesh\" {\nVertices: *9 {\na: 0,0,0,1,0,0,0,1,0\n}\n"
        "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\nLayer: 0 {\n}\n}\n" MODEL(
            2, "Mesh", PLACE("Lcl Scaling", "2,2,2") PLACE("RotationOffset", "1,0,0"))
            MODEL(3, "Null", PLACE("Lcl Translation", "0,3,0")) MODEL(
                4, "LimbNode",
                PLACE(
                    "Lcl Translation",
                    "0,0,5")) "Deformer: 5, \"Deformer::s\", \"Skin\" {\n}\nDeformer: 6, "
                              "\"SubDeformer::c\", \"Cluster\" {\n"
                              "Indexes: *3 {\na: 0,1,2\n}\nWeights: *3 {\na: 1,1,1\n}\n"
                              "Transform: *16 {\na: 2,0,0,0,0,2,0,0,0,0,2,0,1,3,-5,1\n}\n"
                              "TransformLink: *16 {\na: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,5,1\n}\n}\n}\n"
                              "Connections: {\nC: \"OO\",3,0\nC: \"OO\",2,3\nC: \"OO\",1,2\nC: "
                              "\"OO\",4,0\n"
                              "C: \"OO\",5,1\nC: \"OO\",6,5\nC: \"OO\",4,6\n}\n";
    Scene scene = read_sound(scratch_text("skin.fbx", text));
    assert_non_null(scene.meshes[0].skin);
    assert_scene_bounds(&scene, v3(1, 3, 0), v3(3, 5, 0));
    scene_free(&scene);
}

static Scene read_fbx_with(const char *old, const char *new)
{
    const char *place = strstr(fbx, old);
    assert_non_null(place);
    char *text = format_text("%.*s%s%s", (int)(place - fbx), fbx, new, place + strlen(old));
    Scene scene = read_sound(scratch_text("changed.fbx", text));
    free(text);
    return scene;
}

TEST(an_fbx_is_turned_once_by_its_axes)
{
#define AXIS(name, value) "P: \"" name "\", \"int\", \"Integer\", \"\"," #value "\n"
    Scene scene = read_fbx_with(AXIS("UpAxis", 2),
                                AXIS("UpAxis", 2) AXIS("FrontAxis", 1) AXIS("FrontAxisSign", -1));
    assert_scene_bounds(&scene, v3(0, 0, 0), v3(1, 1, 0));
    scene_free(&scene);
    scene = read_fbx_with(AXIS("UpAxis", 2),
                          AXIS("UpAxis", 0) AXIS("CoordAxis", 1) AXIS("CoordAxisSign", -1));
    assert_scene_bounds(&scene, v3(0, 0, 0), v3(0, 1, 1));
    scene_free(&scene);
}

TEST(a_concave_fbx_face_is_cut_inside)
{
    Scene scene = read_fbx_with("0,0,0,1,0,0,1,0,1,0,0,1", "0,0,0,2,0,1,4,0,0,2,0,4");
    const Mesh *mesh = scene.meshes;
    assert_int_equal(count_of(mesh->indices), 6);
    for (uint32_t first = 0; first < 6; first += 3) { // each has one end of the open side
        float sum = 0;
        for (uint32_t i = 0; i < 3; i++)
            sum += mesh->vertices[mesh->indices[first + i]].position.z;
        assert_true(sum == 5);
    }
    assert_int_equal(scene.skipped_objects, 0);
    scene_free(&scene);
}

TEST(fbx_opacity_and_bump_maps_are_used)
{
    Scene scene = read_fbx_with(
        "C: \"OO\",5,4\n",
        "C: \"OO\",5,4\nC: \"OP\",4,3, \"TransparentColor\"\nC: \"OP\",4,3, \"Bump\"\n");
    const Material *material = scene.materials;
    assert_int_equal(material->alpha_mode, ALPHA_MASK);
    assert_memory_equal(scene.images[material->maps[MAP_NORMAL].image].pixels,
                        ((uint8_t[]){128, 128, 255}), 3);
    scene_free(&scene);
}

TEST(malformed_files_are_refused)
{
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_names_its_node_and_its_mesh),
        cmocka_unit_test(a_dae_track_moves_its_own_node_and_not_a_namesake),
        cmocka_unit_test(each_format_gives_the_same_upright_welded_square),
        cmocka_unit_test(colours_embedded_images_and_motion_come_through),
        cmocka_unit_test(a_skin_bends_its_mesh_and_leaves_unweighted_vertices),
        cmocka_unit_test(an_fbx_skin_at_rest_stays_where_its_mesh_is),
        cmocka_unit_test(an_fbx_is_turned_once_by_its_axes),
        cmocka_unit_test(a_concave_fbx_face_is_cut_inside),
        cmocka_unit_test(fbx_opacity_and_bump_maps_are_used),
        cmocka_unit_test(malformed_files_are_refused),
        cmocka_unit_test(damaged_files_do_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
