#include "app/scene/picture.h"

#include <string.h>
#include <strings.h>

#include <png.h>
#include <stb/stb_image_write.h>

#include "app/scene/output.h"
#include "base/memory.h"
#include "base/os.h"

enum { JPEG_QUALITY = 90 };

static void collect(void *file, void *data, int size)
{
    memcpy(arraddnptr(*(uint8_t **)file, (size_t)size), data, (size_t)size);
}

static bool encode_jpeg(const Image *image, uint8_t **file)
{
    return stbi_write_jpg_to_func(collect, file, (int)image->width, (int)image->height, 4,
                                  image->pixels, JPEG_QUALITY);
}

// By libpng, since stb's encoder takes three to five times as long, for a larger file.
static bool encode_png(const Image *image, uint8_t **file)
{
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = image->width,
                     .height = image->height,
                     .format = PNG_FORMAT_RGBA,
                     .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    arrsetcap(*file, size);
    if (!png_image_write_to_memory(&png, *file, &size, 0, image->pixels, 0, NULL))
        return false;
    arrsetlen(*file, size);
    return true;
}

static bool is_jpeg_name(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && (strcasecmp(dot, ".jpg") == 0 || strcasecmp(dot, ".jpeg") == 0);
}

bool picture_check_path(const char *path, Error *error)
{
    return output_check_kind(path, is_jpeg_name(path) ? OUTPUT_JPEG : OUTPUT_PNG, error);
}

bool picture_save(const Image *image, const char *path, Error *error)
{
    if (!picture_check_path(path, error))
        return false;
    uint8_t *file = NULL;
    const bool ok = (is_jpeg_name(path) ? encode_jpeg : encode_png)(image, &file)
                        ? os_write_file(path, file, arrlenu(file), error)
                        : failure(error, "cannot write %s: out of memory", path);
    arrfree(file);
    return ok;
}
