// A glTF file being read, and the steps that read it. Pointers to several things are stb_ds arrays,
// except the tables from indices_unset.
#pragma once

#include "app/scene/read/gltf/accessor.h"
#include "app/scene/read/gltf/item.h"
#include "app/scene/read/gltf/primitive.h"
#include "app/scene/read/graph.h"

// The parts of a glTF mesh. A mesh has one set for nodes with a skin and one for those without.
typedef struct {
    bool planned;
    uint32_t first_part, part_count;
    uint32_t skipped; // points and lines
    uint32_t target_count;
    Name name;
} PartRange;

typedef struct {
    Reading *reading;
    Item root;
    View binary_chunk;
    View *buffers, *views;
    Accessor *accessors;
    Graph graph;

    // Only what the scene shows is read. These say what each has become, or NONE.
    uint32_t *material_of; // with one more, for the default material
    uint32_t *image_of;
    uint32_t *keys_of;   // per accessor
    PartRange *parts_of; // [mesh][skinned]
    struct {
        char *key;
        uint32_t value;
    } * mesh_of_geometry;
    Primitive *primitives; // one for each mesh of the scene
} Document;

// container.c
bool gltf_is_3d_tile(Bytes file); // which gltf_parse refuses by name
bool gltf_parse(Document *document, Bytes file);

// uri.c. A URI gives bytes, if it is a data URI, or else a path. The caller frees either.
bool gltf_read_uri(const Reading *reading, const char *uri, Bytes *bytes, char **path,
                   Error *error);

// buffers.c
bool gltf_read_views(Document *document);
void *gltf_allocate(Document *document, size_t bytes); // Reading.held keeps it

// accessors.c
bool gltf_read_accessors(Document *document);
// The accessor that `key` refers to, which must have `least` to `most` components.
Accessor gltf_accessor(Document *document, Item item, const char *key, uint32_t least,
                       uint32_t most);

// materials.c. Returns the scene's material for a primitive.
uint32_t gltf_material(Document *document, Item primitive);

// meshes.c
PartRange gltf_plan_mesh(Document *document, uint32_t mesh, bool skinned);

// decode.c
bool gltf_decode_meshes(Document *document);

// nodes.c
bool gltf_read_nodes(Document *document);
bool gltf_show_scene(Document *document);

// animations.c
bool gltf_read_skins(Document *document);
bool gltf_read_animations(Document *document);

static inline uint32_t gltf_count(const Document *document, const char *key)
{
    return item_count(item_array(document->root, key));
}
