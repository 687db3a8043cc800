#include "support/gltf_builder.h"

#include <string.h>

#include "app/scene/read/gltf/accessor.h"
#include "support/test.h"

__attribute__((format(PRINTF_DIALECT, 1, 0))) static json_t *parse(const char *format,
                                                                   va_list arguments)
{
    char text[4096];
    vsnprintf(text, sizeof text, format, arguments);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_error_t error;
    json_t *value = json_loads(text, JSON_DECODE_ANY, &error);
    if (!value)
        stop_test("%s in %s", error.text, text);
    return value;
}

// Returns what holds the end of the path, and moves `path` on to that end.
static json_t *parent_of(const Builder *builder, const char **path)
{
    json_t *parent = builder->root;
    for (const char *slash; (slash = strchr(*path, '/')); *path = slash + 1) {
        const size_t length = (size_t)(slash - *path);
        if (json_is_object(parent) && !json_object_getn(parent, *path, length))
            json_object_setn_new(parent, *path, length, json_object());
        parent = json_is_array(parent) ? json_array_get(parent, strtoul(*path, NULL, 10))
                                       : json_object_getn(parent, *path, length);
    }
    assert_non_null(parent);
    return parent;
}

Builder builder_start(void)
{
    Builder builder = {json_object(), NULL};
    builder_set(&builder, "asset/version", "'2.0'");
    builder_add(&builder, "scenes", "{}");
    builder_add(&builder, "buffers", "{'byteLength': 0}");
    return builder;
}

void builder_free(Builder *builder)
{
    json_decref(builder->root);
    arrfree(builder->binary);
}

uint32_t builder_add(Builder *builder, const char *path, const char *json, ...)
{
    json_t *parent = parent_of(builder, &path);
    if (!json_object_get(parent, path))
        json_object_set_new(parent, path, json_array());
    va_list arguments;
    va_start(arguments, json);
    json_array_append_new(json_object_get(parent, path), parse(json, arguments));
    va_end(arguments);
    return (uint32_t)json_array_size(json_object_get(parent, path)) - 1;
}

void builder_set(Builder *builder, const char *path, const char *json, ...)
{
    json_t *parent = parent_of(builder, &path);
    va_list arguments;
    va_start(arguments, json);
    json_t *value = parse(json, arguments);
    va_end(arguments);
    assert_int_equal(json_is_array(parent)
                         ? json_array_set_new(parent, strtoul(path, NULL, 10), value)
                         : json_object_set_new(parent, path, value),
                     0);
}

uint32_t builder_view(Builder *builder, const void *data, size_t size)
{
    const uint32_t offset = count_of(builder->binary);
    for (size_t i = 0; i < size || i % 4 != 0; i++)
        arrput(builder->binary, i < size ? ((const uint8_t *)data)[i] : 0);
    builder_set(builder, "buffers/0/byteLength", "%u", count_of(builder->binary));
    return builder_add(builder, "bufferViews", "{'buffer': 0, 'byteOffset': %u, 'byteLength': %zu}",
                       offset, size);
}

uint32_t builder_accessor(Builder *builder, int component, uint32_t width, const void *data,
                          uint32_t count)
{
    static const char *const types[] = {[1] = "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    const uint32_t view =
        builder_view(builder, data, component_size((uint64_t)component) * width * count);
    return builder_add(builder, "accessors",
                       "{'bufferView': %u, 'componentType': %d, 'type': '%s', 'count': %u}", view,
                       component, types[width], count);
}

static json_t *data_uri(const uint8_t *bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *text = allocate(size / 3 * 4 + 5, 1), *end = text;
    for (size_t i = 0; i < size; i += 3) {
        uint32_t bits = 0;
        for (size_t k = i; k < i + 3; k++)
            bits = bits << 8 | (k < size ? bytes[k] : 0);
        for (size_t k = 0; k < 4; k++)
            *end++ = i + k <= size ? digits[bits >> (18 - 6 * k) & 63] : '=';
    }
    json_t *uri = json_sprintf("data:application/octet-stream;base64,%s", text);
    free(text);
    return uri;
}

char *builder_json(Builder *builder, bool embedded)
{
    if (embedded)
        json_object_set_new(json_array_get(json_object_get(builder->root, "buffers"), 0), "uri",
                            data_uri(builder->binary, arrlenu(builder->binary)));
    return json_dumps(builder->root, JSON_COMPACT);
}

Bytes glb_of(const char *json, size_t json_size, const uint8_t *binary, size_t binary_size)
{
    const size_t padded = (json_size + 3) / 4 * 4, size = 28 + padded + binary_size;
    uint8_t *file = allocate(size + 1, 1);
    memcpy(file, (uint32_t[]){0x46546c67, 2, (uint32_t)size, (uint32_t)padded, 0x4e4f534a}, 20);
    memset(file + 20, ' ', padded);
    memcpy(file + 20, json, json_size);
    memcpy(file + 20 + padded, (uint32_t[]){(uint32_t)binary_size, 0x004e4942}, 8);
    if (binary_size > 0)
        memcpy(file + 28 + padded, binary, binary_size);
    return (Bytes){file, size};
}

const char *builder_save(Builder *builder, const char *name)
{
    const bool text = strstr(name, ".gltf") != NULL;
    char *json = builder_json(builder, text);
    const Bytes glb = glb_of(json, strlen(json), builder->binary, arrlenu(builder->binary));
    const char *path = text ? scratch_text(name, json) : scratch_file(name, glb.data, glb.size);
    free(glb.data);
    free(json);
    builder_free(builder);
    return path;
}
