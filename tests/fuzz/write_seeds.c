// write_seeds GLTF_FOLDER TEXT_FOLDER: the first inputs of the two fuzzers. Draco is left out: it
// is another's parser, and a sanitizer ends the run at the huge allocations it survives.
#include <string.h>

#include "support/gltf_samples.h"
#include "support/test.h"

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
    "pply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nelement face 1\n"
    "property list uchar int vertex_indices\nend_header\n0.5\n3 0 0 0\n",
    "pply\r\nformat binary_big_endian 1.0\nelement face 1\nproperty list uchar char "
    "i\nend_header\n\n0123456789",
    "ssolid a\nfacet normal 0 0 1\nendfacet\nendsolid a\n",
    "oo a\nv 0 0 0\no b\nf 1 1 1\n",
    "a# a comment\r\nstride = 0x14\ncpu_ms = 1.5 # more\n",
    "g\xef\xbb\xbf#pragma once\r\n#include \"prelude.glsl\"\n0(2) : error\n0:3(1): warning\nERROR: "
    "0:1: x\n",
};

int main(int count, char **arguments)
{
    if (count != 3)
        return EXIT_FAILURE;
    for (size_t i = 0; i < LENGTH(TEXTS); i++)
        write_seed(arguments[2], i, "text", TEXTS[i], strlen(TEXTS[i]));
    Builder (*const samples[])(void) = {sample_instanced, sample_sparse,   sample_cameras,
                                        sample_textured,  sample_spinning, sample_skinned,
                                        sample_morphed,   sample_meshopt,  sample_with_uris};
    for (size_t i = 0; i < LENGTH(samples); i++) {
        Builder builder = samples[i]();
        char *json = builder_json(&builder, false), *embedded = builder_json(&builder, true);
        const size_t length = strlen(json), size = arrlenu(builder.binary);
        const Bytes glb = glb_of(json, length, builder.binary, size);
        char *split = reallocate(json, length + 1 + size);
        memcpy(split + length + 1, builder.binary, size);

        write_seed(arguments[1], i, "gltf", embedded, strlen(embedded));
        write_seed(arguments[1], i, "glb", glb.data, glb.size);
        write_seed(arguments[1], i, "split", split, length + 1 + size);
        free(split);
        free(embedded);
        free(glb.data);
        builder_free(&builder);
    }
    return EXIT_SUCCESS;
}
