#include "scene/picture.h"

#include <string.h>

#include <stb/stb_image_write.h>

#include "base/memory.h"
#include "base/os.h"

static void collect(void *file, void *data, int size)
{
    memcpy(arraddnptr(*(uint8_t **)file, (size_t)size), data, (size_t)size);
}

bool picture_save(const Image *image, const char *path, Error *error)
{
    uint8_t *file = NULL;
    const bool ok = stbi_write_png_to_func(collect, &file, (int)image->width, (int)image->height, 4,
                                           image->pixels, 0)
                        ? os_write_file(path, file, arrlenu(file), error)
                        : failure(error, "cannot write %s: out of memory", path);
    arrfree(file);
    return ok;
}
