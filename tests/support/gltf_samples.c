#include "support/gltf_samples.h"

#include <meshoptimizer.h>
#include <stb/stb_image_write.h>
#include <string.h>
#include <webp/encode.h>

#include "base/memory.h"
#include "support/gltf_meshopt.h"

#define HALF_ROOT_2 0.70710678f

enum { UINT8 = 5121, UINT16 = 5123, WIDTH = 4, HEIGHT = 2 };

static Builder showing_mesh(void)
{
    Builder builder = builder_start();
    builder_add(&builder, "meshes",
                "{'primitives': [{'attributes': {'POSITION': 0}, 'indices': 1}]}");
    builder_add(&builder, "nodes", "{'mesh': 0}");
    builder_add(&builder, "scenes/0/nodes", "0");
    return builder;
}

Builder sample_triangle(void)
{
    Builder builder = showing_mesh();
    builder_floats(&builder, 3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    builder_accessor(&builder, UINT16, 1, (uint16_t[]){0, 1, 2}, 3);
    return builder;
}

Builder sample_instanced(void)
{
    Builder builder = sample_triangle();
    builder_floats(&builder, 3, 0, 0, 0, 10, 0, 0, 0, 0, 0);
    builder_floats(&builder, 4, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 0);
    builder_floats(&builder, 3, 1, 1, 1, 2, 2, 2, 1, 1, 1);
    builder_set(&builder, "nodes/0/extensions/EXT_mesh_gpu_instancing/attributes",
                "{'TRANSLATION': 2, 'ROTATION': 3, 'SCALE': 4}");
    builder_add(&builder, "extensionsRequired", "'EXT_mesh_gpu_instancing'");
    return builder;
}

Builder sample_sparse(void)
{
    Builder builder = sample_triangle();
    builder_view(&builder, (uint8_t[]){2}, 1);
    builder_view(&builder, (float[]){0, 5, 0}, 3 * sizeof(float));
    builder_set(&builder, "accessors/0/sparse",
                "{'count': 1, 'indices': {'bufferView': 2, 'componentType': 5121},"
                " 'values': {'bufferView': 3}}");
    return builder;
}

Builder sample_cameras(void)
{
    Builder builder = sample_triangle();
    builder_set(&builder, "cameras",
                "[{'type': 'perspective', 'perspective': {'yfov': 1, 'znear': 0.5}},"
                " {'type': 'orthographic',"
                "  'orthographic': {'xmag': 9, 'ymag': 3, 'znear': 0, 'zfar': 7}}]");
    builder_add(&builder, "nodes",
                "{'camera': 0, 'children': [2],"
                " 'matrix': [0,0,-2,0, 0,2,0,0, 2,0,0,0, 5,0,0,1]}");
    builder_add(&builder, "nodes", "{'camera': 1, 'translation': [0, 1, 0]}");
    builder_add(&builder, "scenes/0/nodes", "1");
    return builder;
}

static void append(void *context, void *data, int size)
{
    Bytes *file = context;
    file->data = reallocate(file->data, file->size + (size_t)size);
    memcpy(file->data + file->size, data, (size_t)size);
    file->size += (size_t)size;
}

#define PIXEL 200, 100, 50, 255
static const uint8_t pixels[] = {PIXEL, PIXEL, PIXEL, PIXEL, PIXEL, PIXEL, PIXEL, PIXEL};

Bytes sample_png(void)
{
    Bytes file = {0};
    stbi_write_png_to_func(append, &file, WIDTH, HEIGHT, 4, pixels, 0);
    return file;
}

static Bytes sample_jpeg(void)
{
    Bytes file = {0};
    stbi_write_jpg_to_func(append, &file, WIDTH, HEIGHT, 4, pixels, 100);
    return file;
}

static Bytes sample_webp(void)
{
    Bytes file = {0};
    file.size = WebPEncodeLosslessRGBA(pixels, WIDTH, HEIGHT, 4 * WIDTH, &file.data);
    return file;
}

Builder sample_textured(void)
{
    Builder builder = sample_triangle();
    const Bytes files[] = {sample_png(), sample_jpeg(), sample_webp()};
    for (size_t i = 0; i < LENGTH(files); i++) {
        const uint32_t view = builder_view(&builder, files[i].data, files[i].size);
        builder_add(&builder, "images", "{'bufferView': %u}", view);
        free(files[i].data);
    }
    builder_floats(&builder, 2, 0, 0, 1, 0, 0, 1);
    builder_set(&builder, "meshes/0/primitives/0/attributes/TEXCOORD_0", "2");
    builder_set(&builder, "meshes/0/primitives/0/material", "0");
    builder_add(&builder, "samplers",
                "{'wrapS': 33071, 'wrapT': 33648, 'magFilter': 9728, 'minFilter': 9729}");
    builder_set(&builder, "textures",
                "[{'source': 0, 'sampler': 0}, {'source': 1},"
                " {'extensions': {'EXT_texture_webp': {'source': 2}}}]");
    builder_add(&builder, "materials",
                "{'pbrMetallicRoughness': {'baseColorFactor': [0.5, 0.25, 1, 0.75],"
                "   'metallicFactor': 0.125, 'roughnessFactor': 0.5,"
                "   'baseColorTexture': {'index': 0, 'extensions': {'KHR_texture_transform':"
                "     {'offset': [5, 6], 'rotation': 1.5707963, 'scale': [2, 3], 'texCoord': 1}}}},"
                " 'normalTexture': {'index': 1, 'scale': 2}, 'emissiveTexture': {'index': 2},"
                " 'emissiveFactor': [1, 0.5, 0], 'alphaMode': 'MASK', 'alphaCutoff': 0.25,"
                " 'doubleSided': true}");
    return builder;
}

// Its times are accessor 2 and its values accessor 3.
static void animate(Builder *builder, uint32_t node, const char *path, const char *interpolation)
{
    builder_add(builder, "animations",
                "{'channels': [{'sampler': 0, 'target': {'node': %u, 'path': '%s'}}],"
                " 'samplers': [{'input': 2, 'output': 3, 'interpolation': '%s'}]}",
                node, path, interpolation);
}

Builder sample_flight(void)
{
    Builder builder = sample_triangle();
    builder_floats(&builder, 1, 0, 2);
    builder_floats(&builder, 3, 0, 0, 4, 2, 0, 8);
    builder_add(&builder, "cameras",
                "{'type': 'perspective', 'perspective': {'yfov': 1, 'znear': 0.01}}");
    builder_add(&builder, "scenes/0/nodes", "%u", builder_add(&builder, "nodes", "{'camera': 0}"));
    animate(&builder, 1, "translation", "LINEAR");
    return builder;
}

Builder sample_spinning(void)
{
    Builder builder = sample_triangle();
    builder_floats(&builder, 1, 0, 1, 2);
    builder_floats(&builder, 4, 0, 0, 0, 1, 0, 0, HALF_ROOT_2, HALF_ROOT_2, 0, 0, 1, 0);
    animate(&builder, 0, "rotation", "LINEAR");
    return builder;
}

Builder sample_skinned(void)
{
    Builder builder = sample_triangle();
    builder_floats(&builder, 1, 0, 1);
    builder_floats(&builder, 3, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 5, 0, 0, 0, 0);
    animate(&builder, 2, "translation", "CUBICSPLINE");
    builder_accessor(&builder, UINT8, 4, (uint8_t[12]){[8] = 1}, 3);
    builder_floats(&builder, 4, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    builder_accessor(&builder, 5126, 16,
                     (float[2][16]){{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1},
                                    {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1}},
                     2);
    builder_set(&builder, "meshes/0/primitives/0/attributes",
                "{'POSITION': 0, 'JOINTS_0': 4, 'WEIGHTS_0': 5}");
    builder_add(&builder, "skins", "{'joints': [1, 2], 'inverseBindMatrices': 6}");
    builder_set(&builder, "nodes/0/skin", "0");
    builder_add(&builder, "nodes", "{'children': [2]}");
    builder_add(&builder, "nodes", "{'translation': [0, 1, 0]}");
    builder_add(&builder, "scenes/0/nodes", "1");
    return builder;
}

Builder sample_morphed(void)
{
    Builder builder = sample_triangle();
    builder_floats(&builder, 1, 0, 1, 2);
    builder_floats(&builder, 1, 0, 0, 1, 0, 1, 1);
    animate(&builder, 0, "weights", "STEP");
    builder_floats(&builder, 3, 0, 0, 0, 0, 0, 0, 0, 1, 0);
    builder_floats(&builder, 3, 0, 0, 0, 0, 0, 0, 0, 2, 0);
    builder_set(&builder, "meshes/0/primitives/0/targets", "[{'POSITION': 4}, {'POSITION': 5}]");
    builder_set(&builder, "meshes/0/weights", "[0.5, 0]");
    return builder;
}

Builder sample_pointed(void)
{
    Builder builder = sample_morphed();
    builder_set(&builder, "animations", "[]");
    const uint32_t slide = builder_floats(&builder, 3, 0, 0, 0, 0, 0, 2, 0, 0, 4);
    const uint32_t rise = builder_floats(&builder, 1, 0, 0.5f, 1);
    builder_add(&builder, "animations",
                "{'samplers': [{'input': 2, 'output': %u}, {'input': 2, 'output': %u}]}", slide,
                rise);
    const char *const pointers[] = {"/nodes/0/translation", "/nodes/0/weights/1"};
    for (int i = 0; i < 2; i++)
        builder_add(&builder, "animations/0/channels",
                    "{'sampler': %d, 'target': {'path': 'pointer',"
                    " 'extensions': {'KHR_animation_pointer': {'pointer': '%s'}}}}",
                    i, pointers[i]);
    builder_set(&builder, "nodes/0/children", "[1]");
    builder_add(&builder, "nodes",
                "{'mesh': 0, 'extensions': {'KHR_node_visibility': {'visible': false}}}");
    builder_set(&builder, "extensions/CESIUM_RTC/center", "[4200000.5, 4700000.25, -900000.75]");
    builder_set(&builder, "extensionsRequired",
                "['KHR_animation_pointer', 'KHR_node_visibility', 'CESIUM_RTC']");
    return builder;
}

static void add_packed(Builder *builder, const uint8_t *packed, size_t size, const char *layout)
{
    const uint32_t offset = count_of(builder->binary), view = builder_view(builder, packed, size);
    char *path = format_text("bufferViews/%u", view);
    builder_set(builder, path,
                "{'buffer': 1, 'byteLength': 48, 'extensions': {'EXT_meshopt_compression':"
                " {'buffer': 0, 'byteOffset': %u, 'byteLength': %zu, %s}}}",
                offset, size, layout);
    free(path);
}

Builder sample_meshopt(void)
{
    Builder builder = showing_mesh();
    builder_add(
        &builder, "buffers",
        "{'byteLength': 48, 'extensions': {'EXT_meshopt_compression': {'fallback': true}}}");
    meshopt_encodeVertexVersion(0); // the versions that the extension fixes
    meshopt_encodeIndexVersion(1);
    uint8_t packed[1024];
    const uint32_t two = 1 << 24 | 1; // an exponent and a mantissa
    const uint32_t positions[] = {0, 0, 0, two, 0, 0, 0, two, 0, two, two, 0};
    add_packed(&builder, packed,
               meshopt_encodeVertexBuffer(packed, sizeof packed, positions, 4, 12),
               "'count': 4, 'byteStride': 12, 'mode': 'ATTRIBUTES', 'filter': 'EXPONENTIAL'");
    const uint32_t indices[] = {0, 1, 2, 1, 3, 2};
    add_packed(&builder, packed, meshopt_encodeIndexBuffer(packed, sizeof packed, indices, 6),
               "'count': 6, 'byteStride': 2, 'mode': 'TRIANGLES'");
    const int8_t normals[4][4] = {{0, 0, 127}, {0, 0, 127}, {0, 0, 127}, {0, 0, 127}};
    add_packed(&builder, packed, meshopt_encodeVertexBuffer(packed, sizeof packed, normals, 4, 4),
               "'count': 4, 'byteStride': 4, 'mode': 'ATTRIBUTES', 'filter': 'OCTAHEDRAL'");
    builder_set(&builder, "bufferViews/2/byteStride", "4");
    builder_set(&builder, "accessors",
                "[{'bufferView': 0, 'componentType': 5126, 'type': 'VEC3', 'count': 4},"
                " {'bufferView': 1, 'componentType': 5123, 'type': 'SCALAR', 'count': 6},"
                " {'bufferView': 2, 'componentType': 5120, 'type': 'VEC3', 'count': 4,"
                "  'normalized': true}]");
    builder_set(&builder, "meshes/0/primitives/0/attributes/NORMAL", "2");
    return builder;
}

static void repack_view(Builder *builder, uint32_t view, const void *elements, size_t stride,
                        const char *filter)
{
    uint8_t *packed = pack_attributes(elements, 4, stride, view);
    const uint32_t offset = count_of(builder->binary);
    builder_view(builder, packed, count_of(packed));
    char *path = format_text("bufferViews/%u/extensions", view);
    builder_set(builder, path,
                "{'KHR_meshopt_compression': {'buffer': 0, 'byteOffset': %u, 'byteLength': %u,"
                " 'count': 4, 'byteStride': %zu, 'mode': 'ATTRIBUTES', 'filter': '%s'}}",
                offset, count_of(packed), stride, filter);
    free(path);
    arrfree(packed);
}

Builder sample_meshopt_1(void)
{
    Builder builder = sample_meshopt();
    repack_view(&builder, 0, (float[]){0, 0, 0, 2, 0, 0, 0, 2, 0, 2, 2, 0}, 12, "NONE");
    uint8_t colors[4][4];
    for (int i = 0; i < 4; i++)
        memcpy(colors[i], (uint8_t[]){110, 80, (uint8_t)-10, 255}, 4);
    repack_view(&builder, 2, colors, 4, "COLOR");
    builder_set(&builder, "accessors/2/componentType", "5121");
    builder_set(&builder, "meshes/0/primitives/0/attributes", "{'POSITION': 0, 'COLOR_0': 2}");
    builder_set(&builder, "extensionsRequired", "['KHR_meshopt_compression']");
    return builder;
}

Builder sample_draco(void)
{
    // Our square as Draco 1.5.5 encodes it. Its encoder has no C API.
    static const uint8_t stream[] = {
        68,  82, 65,  67,  79,  2,  2,  1,   1,  0, 0, 0, 4,   2, 1,  2,  0,  0, 1,  31,
        255, 1,  17,  255, 1,   17, 2,  255, 0,  0, 0, 0, 0,   1, 0,  9,  3,  0, 0,  2,
        1,   2,  2,   4,   0,   1,  1,  1,   1,  1, 0, 3, 3,   1, 48, 1,  16, 3, 0,  36,
        130, 74, 4,   0,   0,   0,  0,  255, 0,  0, 0, 0, 0,   0, 0,  0,  0,  0, 0,  0,
        0,   0,  0,   0,   0,   0,  64, 8,   1,  1, 1, 0, 7,   3, 1,  48, 15, 1, 16, 3,
        0,   28, 130, 0,   133, 6,  0,  0,   10, 0, 0, 0, 255, 0, 0,  0};
    Builder builder = showing_mesh();
    builder_view(&builder, stream, sizeof stream);
    builder_set(&builder, "accessors",
                "[{'componentType': 5126, 'type': 'VEC3', 'count': 4},"
                " {'componentType': 5123, 'type': 'SCALAR', 'count': 6},"
                " {'componentType': 5121, 'type': 'VEC4', 'count': 4, 'normalized': true}]");
    builder_set(&builder, "meshes/0/primitives/0/attributes/COLOR_0", "2");
    builder_set(&builder, "meshes/0/primitives/0/extensions/KHR_draco_mesh_compression",
                "{'bufferView': 0, 'attributes': {'POSITION': 0, 'COLOR_0': 1}}");
    return builder;
}
