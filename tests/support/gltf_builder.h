// Builds small glTF files. JSON is given as printf formats, with ' for ".
#pragma once

#include <jansson.h>

#include "base/os.h"

typedef struct {
    json_t *root;
    uint8_t *binary; // an stb_ds array: buffer 0
} Builder;

// One scene, with no nodes yet.
Builder builder_start(void);
void builder_free(Builder *builder);

// Appends to the array at a path such as "nodes" or "scenes/0/nodes". Returns the new index.
uint32_t builder_add(Builder *builder, const char *path, const char *json, ...) PRINTF_LIKE(3);

// Sets the value at a path such as "nodes/0/mesh", making the objects on the way.
void builder_set(Builder *builder, const char *path, const char *json, ...) PRINTF_LIKE(3);

uint32_t builder_view(Builder *builder, const void *data, size_t size);

// `width` is 1 to 4, or 16. `component` is glTF's number for the type.
uint32_t builder_accessor(Builder *builder, int component, uint32_t width, const void *data,
                          uint32_t count);

// An accessor of the floats that follow.
#define builder_floats(builder, width, ...)                                                        \
    builder_accessor(builder, 5126, width, (float[]){__VA_ARGS__},                                 \
                     sizeof((float[]){__VA_ARGS__}) / sizeof(float) / (width))

// The caller frees each. The JSON leaves buffer 0 as it is, unless it is to be `embedded`.
char *builder_json(Builder *builder, bool embedded);
Bytes glb_of(const char *json, size_t json_size, const uint8_t *binary, size_t binary_size);

// Writes a scratch file and frees the builder. A name that ends in ".gltf" gets a data URI, and any
// other a GLB.
const char *builder_save(Builder *builder, const char *name);
