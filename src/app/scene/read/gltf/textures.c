// A material's maps, with their textures, samplers and images.
#include "app/scene/read/gltf/textures.h"

#include <string.h>

enum {
    NEAREST = 9728,
    LINEAR = 9729,
    CLAMP_TO_EDGE = 33071,
    MIRRORED_REPEAT = 33648,
};

// NONE, with a warning, if it cannot be had.
static uint32_t add_image(Document *document, Item image)
{
    Reading *reading = document->reading;
    const uint32_t view = item_index(image, "bufferView", count_of(document->views));
    const char *uri = item_text(image, "uri", NULL), *title = item_text(image, "name", "");
    char *name = format_text(*title ? "image %u (%.100s)" : "image %u%s", image.index, title);
    uint32_t source = NONE;
    Bytes bytes = {0};
    char *path = NULL;
    Error error = {"it has no URI and no buffer view"};
    if (view != NONE)
        source = reading_image_bytes(reading, name, document->views[view].data,
                                     document->views[view].size);
    else if (uri && gltf_read_uri(reading, uri, &bytes, &path, &error))
        source = path ? reading_image_file(reading, path)
                      : reading_image_bytes(reading, name, bytes.data, bytes.size);
    else
        reading_warn(reading, format_text("a texture is left out: %s: %s", name, error.text));
    free(bytes.data);
    free(path);
    free(name);
    return source;
}

static bool names_missing_file(const Document *document, uint32_t image)
{
    const char *uri = item_text(item_top(document->root, "images", "image", image), "uri", NULL);
    if (!uri || document->image_of[image] != NONE || strncmp(uri, "data:", 5) == 0)
        return false;
    Bytes bytes = {0};
    char *path = NULL;
    const bool is_there = gltf_read_uri(document->reading, uri, &bytes, &path, &(Error){""}) &&
                          (!path || os_is_file(path));
    free(bytes.data);
    free(path);
    return !is_there;
}

// An extension's image comes before the plain one, but scenes are often passed on with only one
// of the two files.
static uint32_t choose_image(const Document *document, Item texture)
{
    const Item owners[] = {item_extension(texture, "MSFT_texture_dds"),
                           item_extension(texture, "KHR_texture_basisu"),
                           item_extension(texture, "EXT_texture_webp"), texture};
    uint32_t chosen = NONE;
    for (size_t i = 0; i < LENGTH(owners); i++) {
        const uint32_t index = item_index(owners[i], "source", gltf_count(document, "images"));
        if (index != NONE && (chosen == NONE || names_missing_file(document, chosen)))
            chosen = index;
    }
    return chosen;
}

static uint32_t image_of_texture(Document *document, Item texture)
{
    const uint32_t index = choose_image(document, texture);
    if (index == NONE) {
        reading_warn(document->reading,
                     format_text("texture %u is left out: it has no image", texture.index));
        return NONE;
    }
    if (document->image_of[index] == NONE)
        document->image_of[index] =
            add_image(document, item_top(document->root, "images", "image", index));
    return document->image_of[index];
}

static Wrap read_wrap(Item sampler, const char *key)
{
    const uint64_t wrap = item_integer(sampler, key, 0);
    return wrap == CLAMP_TO_EDGE ? WRAP_CLAMP : wrap == MIRRORED_REPEAT ? WRAP_MIRROR : WRAP_REPEAT;
}

static Sampler read_sampler(const Document *document, Item texture)
{
    const uint32_t index = item_index(texture, "sampler", gltf_count(document, "samplers"));
    const Item sampler = item_top(document->root, "samplers", "sampler", index);
    const uint64_t minified = item_integer(sampler, "minFilter", 0);
    return (Sampler){.wrap = {read_wrap(sampler, "wrapS"), read_wrap(sampler, "wrapT")},
                     .nearest = item_integer(sampler, "magFilter", 0) == NEAREST,
                     .no_mipmaps = minified == NEAREST || minified == LINEAR};
}

// Scales, then turns anticlockwise in a space whose v points down, then shifts.
static void read_uv_transform(Item transform, Map *map)
{
    float offset[2] = {0, 0}, scale[2] = {1, 1};
    item_numbers(transform, "offset", offset, 2);
    item_numbers(transform, "scale", scale, 2);
    const float angle = item_number(transform, "rotation", 0), c = cosf(angle), s = sinf(angle);
    const float turn[2][2] = {{c, s}, {-s, c}};
    for (int row = 0; row < 2; row++) {
        map->uv_transform[row][0] = turn[row][0] * scale[0];
        map->uv_transform[row][1] = turn[row][1] * scale[1];
        map->uv_transform[row][2] = offset[row];
    }
}

Map gltf_read_map(Document *document, Item owner, const char *key)
{
    const Item info = item_object(owner, key);
    const uint32_t index = item_index(info, "index", gltf_count(document, "textures"));
    if (index == NONE)
        return (Map){0};
    const Item transform = item_extension(info, "KHR_texture_transform");
    const uint64_t uv_set = item_integer(transform, "texCoord", item_integer(info, "texCoord", 0));
    if (uv_set > 1) {
        reading_warn(document->reading,
                     format_text("material %u: its %s is left out: only two UV sets are read",
                                 owner.index, key));
        return (Map){0};
    }
    const Item texture = item_top(document->root, "textures", "texture", index);
    Map map = map_of_image(image_of_texture(document, texture));
    map.used = map.image != NONE;
    map.uv_set = (uint32_t)uv_set;
    map.sampler = read_sampler(document, texture);
    if (transform.json)
        read_uv_transform(transform, &map);
    return map;
}
