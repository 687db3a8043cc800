#include "support/level.h"

#include "support/gltf_builder.h"
#include "support/test.h"

const char *level_file(void)
{
    static const uint16_t TRIANGLES[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                         2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    static const char *const CRATES[] = {"8, 0, -12", "0, 0, -16", "-30, 0, -40", "0, 30, -10"};
    float corners[8][3];
    for (int i = 0; i < 24; i++)
        corners[i / 3][i % 3] = i / 3 >> i % 3 & 1 ? 1 : -1;

    Builder builder = builder_start();
    const uint32_t positions = builder_accessor(&builder, 5126, 3, corners, 8);
    const uint32_t indices = builder_accessor(&builder, 5123, 1, TRIANGLES, LENGTH(TRIANGLES));
    for (uint32_t i = 0; i < 2; i++) {
        builder_add(&builder, "materials",
                    "{'name': '%s', 'pbrMetallicRoughness': {'metallicFactor': 0, "
                    "'baseColorFactor': [0.5, %g, 0.1, 1]}}",
                    i ? "wood" : "brick", i ? 0.3 : 0.1);
        builder_add(&builder, "meshes",
                    "{'name': '%s', 'primitives': [{'attributes': {'POSITION': %u}, "
                    "'indices': %u, 'material': %u}]}",
                    i ? "box" : "slab", positions, indices, i);
    }
    builder_add(&builder, "nodes", "{'mesh': 0, 'translation': [0, 1, -11], 'scale': [3, 3, 1]}");
    json_object_set_new(json_array_get(json_object_get(builder.root, "nodes"), 0), "name",
                        json_string(LEVEL_WALL));
    for (size_t i = 0; i < LENGTH(CRATES); i++)
        builder_add(&builder, "nodes", "{'name': 'crate', 'mesh': 1, 'translation': [%s]}",
                    CRATES[i]);
    builder_set(&builder, "scenes/0/nodes", "[0, 1, 2, 3, 4]");
    return builder_save(&builder, "level.glb");
}
