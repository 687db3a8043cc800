// From bytes to JSON: the GLB container, and what the file says about its own version.
#include <string.h>

#include "app/scene/read/gltf/document.h"

enum { HEADER = 12, CHUNK_HEADER = 8 };

static uint32_t word_at(const uint8_t *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static bool split_glb(Document *document, Bytes file, View *text)
{
    Reading *reading = document->reading;
    if (file.size < HEADER)
        return refuse(reading, "the file is cut short in its GLB header");
    const uint32_t version = word_at(file.data + 4), length = word_at(file.data + 8);
    if (version != 2)
        return refuse(reading, "glTF %u.0 is not supported, only glTF 2.0", version);
    if (length > file.size)
        return refuse(reading, "the file is cut short: it has %zu of its %u bytes", file.size,
                      length);

    *text = (View){0};
    for (size_t offset = HEADER; offset + CHUNK_HEADER <= length;) {
        const uint8_t *header = file.data + offset;
        const View chunk = {.data = header + CHUNK_HEADER, .size = word_at(header)};
        if (chunk.size > length - offset - CHUNK_HEADER)
            return refuse(reading, "the GLB chunk at byte %zu is cut short", offset);
        if (offset == HEADER && memcmp(header + 4, "JSON", 4) == 0)
            *text = chunk;
        else if (!document->binary_chunk.data && memcmp(header + 4, "BIN", 4) == 0)
            document->binary_chunk = chunk;
        offset += CHUNK_HEADER + chunk.size;
    }
    return text->data || refuse(reading, "the GLB does not start with a JSON chunk");
}

// Drops a byte-order mark, and the spaces or zeros that pad a chunk.
static View trimmed(View text)
{
    const size_t mark = byte_order_mark_size(text.data, text.size);
    text = (View){.data = text.data + mark, .size = text.size - mark};
    while (text.size > 0 && text.data[text.size - 1] <= ' ')
        text.size--;
    return text;
}

// Finds what would make the parser take long, or much memory, only to fail.
static bool check_text(Reading *reading, View text)
{
    if (text.size == 0)
        return refuse(reading, "it holds no JSON");
    if (text.size > LIMIT_JSON_BYTES)
        return refuse(reading, "its JSON is past the limit of %d MiB",
                      (int)(LIMIT_JSON_BYTES >> 20));
    if (text.data[0] == '{' && text.data[text.size - 1] != '}')
        return refuse(reading, "its JSON is cut short: it does not end in }");
    size_t values = 0;
    for (size_t i = 0; i < text.size; i++)
        values += text.data[i] == ',' || text.data[i] == '[' || text.data[i] == '{';
    return values <= LIMIT_JSON_VALUES ||
           refuse(reading, "its JSON is past the limit of %d values", LIMIT_JSON_VALUES);
}

static bool check_version(Item root)
{
    const Item asset = item_object(root, "asset");
    const char *version = item_text(asset, "version", NULL);
    const char *least = item_text(asset, "minVersion", "2.0");
    if (!version)
        return refuse_item(root, "it is not glTF 2.0: \"asset\" gives no \"version\"");
    if (strncmp(version, "2.", 2) != 0)
        return refuse_item(root, "glTF %.20s is not supported, only glTF 2.0", version);
    if (strcmp(least, "2.0") != 0)
        return refuse_item(root, "it needs glTF %.20s (minVersion); only 2.0 is supported", least);
    return !root.reading->failed;
}

static bool is_listed(const char *name, const char *const *list)
{
    while (*list && strcmp(name, *list) != 0)
        list++;
    return *list != NULL;
}

static bool check_extensions(Item root)
{
    static const char *const read[] = {"CESIUM_RTC",
                                       "EXT_mesh_gpu_instancing",
                                       "EXT_meshopt_compression",
                                       "EXT_texture_webp",
                                       "KHR_animation_pointer",
                                       "KHR_draco_mesh_compression",
                                       "KHR_lights_punctual",
                                       "KHR_materials_clearcoat",
                                       "KHR_materials_emissive_strength",
                                       "KHR_materials_ior",
                                       "KHR_materials_pbrSpecularGlossiness",
                                       "KHR_materials_sheen",
                                       "KHR_materials_specular",
                                       "KHR_materials_transmission",
                                       "KHR_materials_unlit",
                                       "KHR_materials_volume",
                                       "KHR_mesh_quantization",
                                       "KHR_meshopt_compression",
                                       "KHR_node_visibility",
                                       "KHR_texture_basisu",
                                       "KHR_texture_transform",
                                       "MSFT_texture_dds",
                                       NULL};

    for (int required = 0; required < 2; required++) {
        const Item names = item_array(root, required ? "extensionsRequired" : "extensionsUsed");
        for (uint32_t i = 0; i < item_count(names); i++) {
            const char *name = json_string_value(json_array_get(names.json, i));
            if (!name)
                item_fail(root, "the name of an extension is not a string");
            if (!name || is_listed(name, read))
                continue;
            if (required && strncmp(name, "KHR_materials_", 14) != 0)
                item_fail(root, "it requires the extension %.100s, which is not supported", name);
            reading_warn(root.reading, format_text("the extension %.100s is not supported, so the "
                                                   "scene may look different",
                                                   name));
        }
    }
    return !root.reading->failed;
}

bool gltf_is_3d_tile(Bytes file)
{
    static const char *const magics[] = {"b3dm", "i3dm", "pnts", "cmpt", "subt"};
    for (size_t i = 0; i < LENGTH(magics) && file.size >= 4; i++)
        if (memcmp(file.data, magics[i], 4) == 0)
            return true;
    return false;
}

bool gltf_parse(Document *document, Bytes file)
{
    Reading *reading = document->reading;
    if (gltf_is_3d_tile(file))
        return refuse(reading, "it is a part of a 3D Tiles tileset (%.4s), which is not supported",
                      (const char *)file.data);
    View text = {.data = file.data, .size = file.size};
    if (file.size >= 4 && memcmp(file.data, "glTF", 4) == 0 && !split_glb(document, file, &text))
        return false;
    text = trimmed(text);
    if (!check_text(reading, text))
        return false;

    json_error_t error;
    json_t *json = json_loadb((const char *)text.data, text.size,
                              JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &error);
    document->root = (Item){.reading = reading, .json = json};
    if (!json && error.text[0] == 0)
        return refuse(reading, "its JSON does not fit in memory");
    if (!json && json_error_code(&error) == json_error_premature_end_of_input)
        return refuse(reading, "its JSON is cut short: %s", error.text);
    if (!json)
        return refuse(reading, "it is not valid JSON: %s (line %d, column %d)", error.text,
                      error.line, error.column);
    if (json_object_get(json_object_get(json, "root"), "boundingVolume") ||
        json_object_get(json, "geometricError"))
        return refuse(reading, "it is a 3D Tiles tileset, which is not supported");
    return check_version(document->root) && check_extensions(document->root);
}
