#include "app/scene/read/reading.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

Reading reading_start(const char *path, const ReadOptions *options)
{
    return (Reading){.path = path,
                     .options = *options,
                     .resolver = resolver_create(),
                     .held = held_create(),
                     .scene = scene_empty()};
}

void reading_free(Reading *reading)
{
    for (uint32_t i = 0; i < count_of(reading->images); i++) {
        free(reading->images[i].name);
        free(reading->images[i].path);
        free(reading->images[i].bytes.data);
    }
    for (uint32_t i = 0; i < count_of(reading->warnings); i++)
        free(reading->warnings[i]);
    arrfree(reading->images);
    arrfree(reading->derivations);
    arrfree(reading->warnings);
    shfree(reading->image_of_path);
    held_release(reading->held);
    resolver_destroy(reading->resolver);
    scene_free(&reading->scene);
}

void reading_fail(Reading *reading, const char *format, ...)
{
    if (reading->failed)
        return;
    reading->failed = true;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reading->error.text, sizeof reading->error.text, format, arguments);
    va_end(arguments);
}

void reading_warn(Reading *reading, char *text)
{
    arrput(reading->warnings, text);
}

void reading_note_file(const Reading *reading, const char *path)
{
    if (reading->options.files)
        arrput(*reading->options.files, format_text("%s", path));
}

bool reading_load(Reading *reading, const char *path, bool is_binary, Bytes *bytes, Error *error)
{
    reading_note_file(reading, path);
    if (!held_load(reading->held, path, LIMIT_FILE_BYTES - reading->bytes_read, is_binary, bytes,
                   error))
        return false;
    reading->bytes_read += bytes->size;
    return true;
}

bool reading_reserve(Reading *reading, uint64_t count, uint64_t size)
{
    const uint64_t limit = LIMIT_FREE_BYTES + LIMIT_EXPANSION * reading->bytes_read;
    if (size > 0 && count > (limit - reading->bytes_unpacked) / size)
        return refuse(reading,
                      "it unpacks to more than %" PRIu64 " MiB, the limit for a file of its size",
                      limit >> 20);
    reading->bytes_unpacked += count * size;
    return !reading->failed;
}

bool reading_reserve_mesh(Reading *reading, uint64_t vertices, uint64_t triangles)
{
    reading->vertices += vertices;
    reading->triangles += triangles;
    if (reading->vertices > LIMIT_VERTICES)
        return refuse(reading, "its meshes are past the limit of %d vertices", LIMIT_VERTICES);
    if (reading->triangles > LIMIT_TRIANGLES)
        return refuse(reading, "its meshes are past the limit of %d triangles", LIMIT_TRIANGLES);
    return reading_reserve(reading, vertices, sizeof(Vertex)) &&
           reading_reserve(reading, triangles, 3 * sizeof(uint32_t));
}

bool reading_check_objects(Reading *reading, uint64_t count)
{
    const uint32_t room = reading->options.most_objects;
    if (room > 0 && room < LIMIT_OBJECTS && count > room)
        return refuse(reading, "it has too many objects; at most %u would fit the buffers", room);
    return count <= LIMIT_OBJECTS ||
           refuse(reading, "it is past the limit of %d objects", LIMIT_OBJECTS);
}

bool reading_is(const Reading *reading, const char *extension)
{
    const char *dot = strrchr(reading->path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

size_t byte_order_mark_size(const uint8_t *text, size_t size)
{
    return size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

char *reading_resolve(const Reading *reading, const char *name)
{
    return resolve_file(reading->resolver, (FileName){.name = name, .beside = {reading->path}});
}

uint32_t reading_image_file(Reading *reading, const char *path)
{
    if (shgeti(reading->image_of_path, path) < 0) {
        const ImageSource source = {.name = format_text("%s", path),
                                    .path = format_text("%s", path)};
        shput(reading->image_of_path, source.path, count_of(reading->images));
        arrput(reading->images, source);
    }
    return shget(reading->image_of_path, path);
}

uint32_t reading_image_bytes(Reading *reading, const char *name, const void *data, size_t size)
{
    if (size == 0 || !reading_reserve(reading, size, 1))
        size = 0;
    const ImageSource source = {.name = format_text("%s", name),
                                .bytes = {allocate(size + 1, 1), size}};
    if (size > 0)
        memcpy(source.bytes.data, data, size);
    arrput(reading->images, source);
    return count_of(reading->images) - 1;
}

uint32_t *indices_unset(size_t count)
{
    return memset(allocate(count, sizeof(uint32_t)), 0xff, count * sizeof(uint32_t));
}
