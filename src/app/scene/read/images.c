#include "app/scene/read/images.h"

#include <inttypes.h>
#include <limits.h>
#include <stb/stb_image.h>
#include <string.h>
#include <webp/decode.h>

#include "app/scene/read/texture_files/texture_file.h"
#include "base/parallel.h"

typedef struct {
    ImageSource *source;
    Image image;
    TextureFile *file; // if it is KTX2 or DDS
    char *problem;     // why it is left out, or NULL
} Job;

static bool has_magic(Bytes bytes, size_t offset, const char *magic)
{
    const size_t length = strlen(magic);
    return bytes.size >= offset + length && memcmp(bytes.data + offset, magic, length) == 0;
}

static bool is_webp(Bytes bytes)
{
    return has_magic(bytes, 0, "RIFF") && has_magic(bytes, 8, "WEBP");
}

static bool is_png(Bytes bytes)
{
    return has_magic(bytes, 0, "\x89PNG") && has_magic(bytes, 12, "IHDR") && bytes.size >= 24;
}

// stb_image knows more formats, which no scene needs. TGA has no magic, but its second byte is 0
// or 1, unlike theirs.
static bool is_for_stb(Bytes bytes)
{
    return is_png(bytes) || has_magic(bytes, 0, "\xff\xd8") || has_magic(bytes, 0, "BM") ||
           (bytes.size > 18 && bytes.data[1] <= 1);
}

static uint32_t big_endian(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static bool read_size(Bytes bytes, Image *image)
{
    int width = 0, height = 0;
    if (is_png(bytes)) { // stb_image would call a huge one damaged
        *image =
            (Image){.width = big_endian(bytes.data + 16), .height = big_endian(bytes.data + 20)};
    } else if (is_webp(bytes)
                   ? WebPGetInfo(bytes.data, bytes.size, &width, &height)
                   : is_for_stb(bytes) && stbi_info_from_memory(bytes.data, (int)bytes.size, &width,
                                                                &height, NULL)) {
        *image = (Image){.width = (uint32_t)llabs(width), .height = (uint32_t)llabs(height)};
    }
    return image->width > 0 && image->height > 0;
}

static void read_texture_file(Job *job, Span bytes)
{
    Error error;
    job->file = allocate(1, sizeof *job->file);
    if (!(is_dds(bytes) ? dds_read : ktx2_read)(bytes, job->file, &error))
        job->problem = format_text("%s: %s", job->source->name, error.text);
    job->image = (Image){.width = job->file->width, .height = job->file->height};
}

static void read_header(void *jobs, uint32_t index)
{
    Job *job = (Job *)jobs + index;
    ImageSource *source = job->source;
    Error error;
    if (source->path && !os_read_file(source->path, INT_MAX, &source->bytes, &error)) {
        job->problem = format_text("%s", error.text);
        return;
    }
    const Span bytes = {source->bytes.data, source->bytes.size};
    if (bytes.size > INT_MAX)
        job->problem = format_text("%s: it is larger than 2 GiB", source->name);
    else if (is_ktx2(bytes) || is_dds(bytes))
        read_texture_file(job, bytes);
    else if (!read_size(source->bytes, &job->image))
        job->problem =
            format_text("%s: not a PNG, JPEG, WebP, TGA, BMP, KTX2 or DDS image", source->name);
}

static uint8_t *decode_pixels(Bytes bytes, Image image)
{
    int width = 0, height = 0;
    uint8_t *pixels;
    if (is_webp(bytes)) {
        const size_t size = (size_t)image.width * image.height * 4;
        pixels = reallocate(NULL, size);
        if (WebPDecodeRGBAInto(bytes.data, bytes.size, pixels, size, (int)image.width * 4))
            return pixels;
    } else {
        pixels = stbi_load_from_memory(bytes.data, (int)bytes.size, &width, &height, NULL, 4);
        if ((uint32_t)width == image.width && (uint32_t)height == image.height)
            return pixels;
    }
    free(pixels);
    return NULL;
}

static void decode(void *jobs, uint32_t index)
{
    Job *job = (Job *)jobs + index;
    ImageSource *source = job->source;
    if (job->problem)
        return;
    Error error = {"the image is damaged, or does not fit in memory"};
    if (job->file)
        texture_file_decode(job->file, &job->image, &error);
    else
        job->image.pixels = decode_pixels(source->bytes, job->image);
    free(source->bytes.data);
    source->bytes = (Bytes){0};
    if (!job->image.pixels)
        job->problem = format_text("%s: %s", source->name, error.text);
}

static bool check_limits(Reading *reading, const Job *jobs, uint32_t count)
{
    uint64_t pixels = 0, unpacked = 0;
    for (const Job *job = jobs; job < jobs + count; job++) {
        const Image image = job->image;
        if (MAX(image.width, image.height) > LIMIT_IMAGE_SIDE)
            return refuse(reading, "%s: %ux%u pixels is past the limit of %d a side",
                          job->source->name, image.width, image.height, LIMIT_IMAGE_SIDE);
        if (job->problem)
            continue;
        pixels += (uint64_t)image.width * image.height;
        reading->bytes_read += job->source->path ? job->source->bytes.size : 0;
        // A few bytes of ETC1S or zstd can stand for a gigabyte.
        if (job->file && job->file->supercompression)
            unpacked += texture_file_decoded_bytes(job->file);
    }
    if (pixels > LIMIT_PIXELS)
        return refuse(reading, "its images hold %" PRIu64 " pixels, past the limit of %" PRIu64,
                      pixels, LIMIT_PIXELS);
    return reading_reserve(reading, unpacked, 1);
}

static void keep_decoded(Reading *reading, const Job *jobs, uint32_t count)
{
    Scene *scene = &reading->scene;
    uint32_t *kept_as = indices_unset(count);
    for (uint32_t i = 0; i < count; i++) {
        if (jobs[i].problem) {
            reading_warn(reading, format_text("a texture is left out: %s", jobs[i].problem));
        } else {
            kept_as[i] = count_of(scene->images);
            arrput(scene->images, jobs[i].image);
        }
    }
    for (uint32_t i = 0; i < count_of(scene->materials); i++) {
        for (int kind = 0; kind < MAP_KINDS; kind++) {
            Map *map = &scene->materials[i].maps[kind];
            if (map->used && kept_as[map->image] != NONE)
                map->image = kept_as[map->image];
            else
                *map = (Map){0};
        }
    }
    free(kept_as);
}

bool images_decode(Reading *reading)
{
    const uint32_t count = count_of(reading->images);
    Job *jobs = allocate(count, sizeof *jobs);
    for (uint32_t i = 0; i < count; i++)
        jobs[i].source = &reading->images[i];

    parallel_for_showing("reading images", count, read_header, jobs);
    if (check_limits(reading, jobs, count)) {
        parallel_for_showing("decoding images", count, decode, jobs);
        keep_decoded(reading, jobs, count);
    }
    for (uint32_t i = 0; i < count; i++) {
        free(jobs[i].problem);
        free(jobs[i].file);
    }
    free(jobs);
    return !reading->failed;
}
