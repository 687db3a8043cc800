#include "app/scene/picture.h"

#include <string.h>
#include <strings.h>

#include <png.h>
#include <stb/stb_image_write.h>

#include "app/scene/output.h"
#include "base/memory.h"
#include "base/os.h"
#include "base/parallel.h"

enum { JPEG_QUALITY = 90, MOST_QUEUED_PIXELS = 1 << 25 };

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

typedef struct QueuedPicture {
    Image image;
    char *path;
    bool is_saved;
    Error error;
} QueuedPicture;

static void save_queued(void *pictures, uint32_t index)
{
    QueuedPicture *picture = (QueuedPicture *)pictures + index;
    picture->is_saved = picture_save(&picture->image, picture->path, &picture->error);
}

bool picture_queue_add(PictureQueue *queue, Image image, const char *path, Error *error)
{
    arrput(queue->pictures, ((QueuedPicture){.image = image, .path = format_text("%s", path)}));
    const uint64_t count = count_of(queue->pictures);
    return (count < os_core_count() && count * image.width * image.height < MOST_QUEUED_PIXELS) ||
           picture_queue_flush(queue, error);
}

bool picture_queue_flush(PictureQueue *queue, Error *error)
{
    parallel_for(count_of(queue->pictures), save_queued, queue->pictures);
    bool ok = true;
    for (uint32_t i = 0; i < count_of(queue->pictures); i++) {
        const QueuedPicture *picture = &queue->pictures[i];
        ok = ok && (picture->is_saved || failure(error, "%s", picture->error.text));
        free(picture->image.pixels);
        free(picture->path);
    }
    arrfree(queue->pictures);
    return ok;
}
