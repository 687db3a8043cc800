// A libFuzzer target for OBJ, MTL, PLY and STL. The end of the program's name says which.
#include <string.h>

#include "app/scene/read/images.h"
#include "app/scene/read/obj/obj.h"
#include "app/scene/read/phong/derive.h"
#include "app/scene/read/ply/ply.h"
#include "app/scene/read/stl/stl.h"
#include "support/scene_flaw.h"

int LLVMFuzzerInitialize(const int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool read_as_library(Reading *reading, Bytes library)
{
    static uint8_t model[] = "mtllib library.mtl\nv 0 0 0\nusemtl a\nf 1 1 1\nusemtl b\nf 1 1 1\n";
    FILE *file = fopen("library.mtl", "wb");
    if (!file || fwrite(library.data, 1, library.size, file) != library.size || fclose(file) != 0)
        abort();
    return obj_read(reading, (Bytes){model, sizeof model - 1});
}

static bool (*read_format)(Reading *reading, Bytes file);

int LLVMFuzzerInitialize(const int *count, char ***arguments)
{
    const char *name = *count > 0 ? path_last_part(**arguments) : "";
    read_format = strstr(name, "obj")   ? obj_read
                  : strstr(name, "mtl") ? read_as_library
                  : strstr(name, "ply") ? ply_read
                                        : stl_read;
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const Bytes file = {memcpy(allocate(size + 1, 1), data, size), size};
    char **files = NULL;
    Reading reading = reading_start("input.obj", &(ReadOptions){.files = &files});
    const bool parsed = read_format(&reading, file);
    free(file.data);
    if (parsed == reading.failed)
        abort();
    if (parsed && images_decode(&reading) && images_derive(&reading) && scene_flaw(&reading.scene))
        abort();
    reading_free(&reading);
    for (uint32_t i = 0; i < count_of(files); i++)
        free(files[i]);
    arrfree(files);
    return 0;
}
