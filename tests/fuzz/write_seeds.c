// Writes the fuzzers' first inputs into the corpus-NAME folders here. Draco is left out: it is
// another's parser, and a sanitizer ends the run at the huge allocations it survives.
#include <string.h>

#include "base/cache.h"
#include "lib/layout/cache/stored_shape.h"
#include "support/gltf_samples.h"
#include "support/meshes.h"
#include "support/test.h"
#include "support/texture_files.h"

static void write_seed(const char *folder, size_t sample, const char *form, const void *data,
                       size_t size)
{
    char *path = format_text("%s/seed-%zu.%s", folder, sample, form);
    Error error;
    assert_ok(os_write_file(path, data, size, &error), error);
    free(path);
}

static Builder sample_with_uris(void)
{
    Builder builder = sample_textured();
    builder_set(&builder, "images/0", "{'uri': 'a%%20b\\\\c.png', 'name': 'n'}");
    builder_set(&builder, "images/1", "{'uri': 'data:image/png;base64,iVBORw0KGgo='}");
    builder_set(&builder, "meshes/0/primitives/0/mode", "5");
    builder_set(&builder, "extensionsUsed", "['KHR_materials_unlit', 'KHR_texture_basisu']");
    return builder;
}

static const char *const TEXTS[] = {
    "a# a comment\r\nstride = 0x14\ncpu_ms = 1.5 # more\n",
    "g\xef\xbb\xbf#pragma once\r\n#include \"prelude.glsl\"\n0(2) : error\n0:3(1): warning\nERROR: "
    "0:1: x\n",
};

#define SEED(folder, literal)                                                                      \
    {                                                                                              \
        folder, literal, sizeof(literal) - 1                                                       \
    }
#define STL_TRIANGLE                                                                               \
    "\0\0\0\0\0\0\0\0\0\0\0\0"                                                                     \
    "AAA?BBB?CCC?DDD@EEE?FFF?GGG?HHH@III?"

static const struct {
    const char *folder, *data;
    size_t size;
} MODELS[] = {
    SEED("corpus-obj",
         "mtllib \"a b.mtl\" c.mtl\no a\nv 0 0 0 255 0 0\nv 1e0 .0 0\nv 1,0 1 0\nv 0 1d0 0 1\n"
         "vt 0 1\nvn 0 0 1.#INF\nusemtl a\nf 1/1/1 2//1 \\\n-2/-1 4 # c\r\ng b\nl 1 2\ns 1\nf 1 2 "
         "3\n"),
    SEED("corpus-obj", "v 0 0 0\nv 3 0 0\nv 3 3 0\nv 0 3 0\nv 1 1 0\nv 1 2 0\nv 2 2 0\nv 2 1 9000\n"
                       "f 1 2 3 4 1 5 6 7 8 5\nf 1 3 2 4 4 8 6 7 5\ncurv 0 1 2\n"),
    SEED("corpus-mtl", "newmtl a\nKd 255 0 0\nKe xyz 1\nNs 9\nPr 1\nPm 0\nd -halo 0.5\nTr 1\n"
                       "map_Kd -s 2 2 1 -o .5 -clamp on C:\\art\\COLOR.tga\nmap_d -imfchan r -mm 0 "
                       "1 \"grey.tga\"\n"
                       "newmtl b\nbump grey.tga -bm 2\nmap_d color.tga\nmap_Ke -blendu on -t 1 1 "
                       "color.tga\nmap_Ks a\n"),
    SEED("corpus-mtl", "newmtl a\nmap_Kd color.tga\nmap_d -s 3 -1 grey.tga\nmap_bump color.tga\n"
                       "newmtl b\nnorm color.tga\nmap_Kd color.tga\nmap_d color.tga\n"),
    SEED("corpus-ply",
         "ply\nformat ascii 1.0\ncomment TextureFile color.tga\nelement vertex 3\n"
         "property float x\nproperty double y\nproperty int z\nproperty float nx\nproperty float "
         "ny\n"
         "property float nz\nelement face 1\nproperty list uchar int vertex_indices\n"
         "property list uchar float texcoord\nproperty int texnumber\nproperty uchar red\n"
         "property uchar green\nproperty uchar blue\nelement edge 1\nproperty int a\nend_header\n"
         "0 0 0 0 0 1\n1 0 0 0 0 1\n0 1 0 0 0 1\n4 0 1 2 1 8 0 0 1 0 1 1 0 1 0 9 9 9\n1\n"),
    SEED(
        "corpus-ply",
        "ply\r\nformat binary_big_endian 1.0\nelement tristrips 1\n"
        "property list ushort char vertex_index\nelement vertex 3\nproperty float x\nproperty char "
        "y\n"
        "property short z\nproperty uchar s\nproperty uchar t\nproperty uchar r\nproperty uchar g\n"
        "property uchar b\nend_header\n\0\5\0\1\2\0\377"
        "?abcdefghijk@lmnopqrstuv>wxyzABCDEFG"),
    SEED("corpus-stl", "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nVERTEX 1 0 0\n"
                       "vertex 0 1e4 0\nendloop\nend facet\nend solid a\nsolid\nendsolid\n"),
    SEED("corpus-stl", "solid COLOR=rgba"
                       "0123456789012345678901234567890123456789012345678901234567890123"
                       "\2\0\0\0" STL_TRIANGLE "\1\200" STL_TRIANGLE "\1\2"),
};

// The pictures that those name: TGA files of 2x2 pixels.
static void write_pictures(void)
{
    static const char COLOR[] = "\0\0\2\0\0\0\0\0\0\0\0\0\2\0\2\0\40\10"
                                "\377\200\200a\377\200\200aabcdefgh";
    static const char GREY[] = "\0\0\3\0\0\0\0\0\0\0\0\0\2\0\2\0\10\0"
                               "\0a\377z";
    Error error;
    assert_ok(os_write_file("color.tga", COLOR, sizeof COLOR - 1, &error), error);
    assert_ok(os_write_file("grey.tga", GREY, sizeof GREY - 1, &error), error);
}

static void write_textures(void)
{
    uint8_t **files = sample_texture_files();
    for (size_t i = 0; i < count_of(files); i++) {
        write_seed("corpus-image", i, "image", files[i], arrlenu(files[i]));
        arrfree(files[i]);
    }
    arrfree(files);
}

// As fuzz_cache.c takes them: the file, its content as a shape with pages, and an excerpt.
static void write_cache_entries(void)
{
    Mesh tile = make_tile(6, 0.3f), small = make_tile(1, 0);
    Hierarchy hierarchy = hierarchy_build(&tile, &(LodSetting){0}, true);
    Shape shape = shape_build(&small, NULL, true);
    shape.paged = paged_mesh_build(&hierarchy);
    shape.chain.levels[1] = shape.chain.levels[0];
    shape.chain.levels[0].index_count = count_of(tile.indices);
    shape.chain.level_count = 2;
    shape.first_whole_level = 1;
    shape_store("fuzzed-cache", (Hash){0}, &tile, &shape);
    CacheEntry entry;
    if (!cache_get("fuzzed-cache", (Hash){0}, &entry))
        abort();
    for (uint8_t kind = 0; kind < 4; kind++) {
        uint8_t *seed = NULL;
        bytes_put(&seed,
                  (uint8_t[]){kind, (uint8_t)entry.tail_bytes, (uint8_t)(entry.tail_bytes >> 8)},
                  3);
        if (kind == 0) {
            const size_t size = os_file_size(entry.file);
            os_file_read(entry.file, 0, arraddnptr(seed, size), size);
        } else if (kind < 3) {
            bytes_put(&seed, entry.head.data, entry.head.size);
            bytes_put(&seed, shape.paged->code, entry.tail_bytes);
        } else {
            PUT_VALUE(&seed, (uint32_t){2});
            PUT_ARRAY(&seed, small.vertices);
            PUT_ARRAY(&seed, small.indices);
        }
        write_seed("corpus-cache", kind, "entry", seed, arrlenu(seed));
        arrfree(seed);
    }
    cache_entry_free(&entry);
    shape_free(&shape);
    hierarchy_free(&hierarchy);
    mesh_free(&small);
    mesh_free(&tile);
}

int main(void)
{
    write_cache_entries();
    for (size_t i = 0; i < LENGTH(TEXTS); i++)
        write_seed("corpus-text", i, "text", TEXTS[i], strlen(TEXTS[i]));
    for (size_t i = 0; i < LENGTH(MODELS); i++)
        write_seed(MODELS[i].folder, i, "model", MODELS[i].data, MODELS[i].size);
    write_pictures();
    write_textures();
    Builder (*const samples[])(void) = {sample_instanced, sample_sparse,    sample_cameras,
                                        sample_textured,  sample_spinning,  sample_flight,
                                        sample_skinned,   sample_morphed,   sample_meshopt,
                                        sample_with_uris, sample_meshopt_1, sample_pointed};
    for (size_t i = 0; i < LENGTH(samples); i++) {
        Builder builder = samples[i]();
        char *json = builder_json(&builder, false), *embedded = builder_json(&builder, true);
        const size_t length = strlen(json), size = arrlenu(builder.binary);
        const Bytes glb = glb_of(json, length, builder.binary, size);
        char *split = reallocate(json, length + 1 + size);
        memcpy(split + length + 1, builder.binary, size);

        write_seed("corpus-gltf", i, "gltf", embedded, strlen(embedded));
        write_seed("corpus-gltf", i, "glb", glb.data, glb.size);
        write_seed("corpus-gltf", i, "split", split, length + 1 + size);
        free(split);
        free(embedded);
        free(glb.data);
        builder_free(&builder);
    }
    return EXIT_SUCCESS;
}
