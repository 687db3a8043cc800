// write_seeds FOLDER: the fuzzer's first inputs, in the forms that fuzz_gltf.c takes. Draco is left
// out: it is another's parser, and a sanitizer ends the run at the huge allocations it survives.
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

int main(int count, char **arguments)
{
    if (count != 2)
        return EXIT_FAILURE;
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
