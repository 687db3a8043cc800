// glTF 2.0, from the Khronos specification and the texts of the extensions in container.c.
#include "app/scene/read/gltf/gltf.h"

#include <string.h>

#include "app/scene/read/gltf/document.h"

// CESIUM_RTC: the whole scene is given relative to a centre.
static bool add_center(const Document *document)
{
    double center[3] = {0};
    item_precise_numbers(item_extension(document->root, "CESIUM_RTC"), "center", center, 3);
    for (int axis = 0; axis < 3; axis++)
        document->reading->scene.origin[axis] += center[axis];
    return !document->reading->failed;
}

static bool read_document(Document *document)
{
    Reading *reading = document->reading;
    document->material_of = indices_unset(gltf_count(document, "materials") + 1);
    document->image_of = indices_unset(gltf_count(document, "images"));
    document->keys_of = indices_unset(gltf_count(document, "accessors"));
    document->parts_of = allocate(gltf_count(document, "meshes"), 2 * sizeof(PartRange));
    sh_new_strdup(document->mesh_of_geometry);

    return gltf_read_views(document) && gltf_read_accessors(document) &&
           gltf_read_nodes(document) && gltf_read_skins(document) &&
           gltf_read_animations(document) && graph_link(&document->graph, reading) &&
           gltf_show_scene(document) && graph_check(&document->graph, reading) &&
           gltf_decode_meshes(document) && graph_flatten(&document->graph, reading) &&
           add_center(document);
}

static void document_free(Document *document)
{
    for (uint32_t i = 0; i < count_of(document->primitives); i++)
        primitive_free(&document->primitives[i]);
    arrfree(document->primitives);
    arrfree(document->buffers);
    arrfree(document->views);
    arrfree(document->accessors);
    shfree(document->mesh_of_geometry);
    free(document->material_of);
    free(document->image_of);
    free(document->keys_of);
    free(document->parts_of);
    graph_free(&document->graph);
    json_decref(document->root.json);
}

bool gltf_recognises(const Reading *reading, Bytes file)
{
    const char *text = (const char *)file.data + byte_order_mark_size(file.data, file.size);
    return gltf_is_3d_tile(file) || reading_is(reading, ".gltf") || reading_is(reading, ".glb") ||
           text[strspn(text, " \t\r\n")] == '{' || strncmp((const char *)file.data, "glTF", 4) == 0;
}

bool gltf_read(Reading *reading, Bytes file)
{
    Document document = {.reading = reading};
    const bool ok = gltf_parse(&document, file) && read_document(&document);
    document_free(&document);
    return ok;
}
