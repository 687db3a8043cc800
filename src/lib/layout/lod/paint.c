#include "lib/layout/lod/paint.h"

#include "base/memory.h"

enum { SAMPLES = 2 }; // along each side of a thumbnail's texel

static uint32_t first_texel(uint32_t level)
{
    const uint32_t side = THUMBNAIL_SIDE >> level;
    return 4 * (THUMBNAIL_SIDE * THUMBNAIL_SIDE - side * side) / 3;
}

// Scales RGBA pixels to a square, each texel the mean of a few of the pixels that it covers.
static void scale_to(uint8_t (*texels)[4], uint32_t side, const uint8_t *pixels, size_t width,
                     size_t height)
{
    size_t columns[SAMPLES * THUMBNAIL_SIDE], rows[SAMPLES * THUMBNAIL_SIDE]; // as byte offsets
    const size_t count = (size_t)SAMPLES * side;
    for (size_t i = 0; i < count; i++) {
        columns[i] = (2 * i + 1) * width / (2 * count) * 4;
        rows[i] = (2 * i + 1) * height / (2 * count) * 4 * width;
    }
    for (size_t y = 0; y < count; y += SAMPLES) {
        for (size_t x = 0; x < count; x += SAMPLES, texels++) {
            uint32_t sums[4] = {0};
            for (size_t i = 0; i < (size_t)SAMPLES * SAMPLES; i++)
                for (size_t channel = 0; channel < 4; channel++)
                    sums[channel] +=
                        pixels[rows[y + i / SAMPLES] + columns[x + i % SAMPLES] + channel];
            for (size_t channel = 0; channel < 4; channel++)
                (*texels)[channel] = (uint8_t)((sums[channel] + SAMPLES) / (SAMPLES * SAMPLES));
        }
    }
}

static Thumbnail *thumbnail_make(const Image *image)
{
    uint32_t mipmap = 0;
    while (mipmap < image->mipmaps &&
           MAX(image->width, image->height) >> mipmap > SAMPLES * THUMBNAIL_SIDE)
        mipmap++;
    const Image stored = image_level(image, mipmap);
    const Image rgba = stored.format == IMAGE_RGBA8 ? stored : image_to_rgba(&stored, true);

    Thumbnail *thumbnail = allocate(1, sizeof *thumbnail);
    scale_to(thumbnail->texels, THUMBNAIL_SIDE, rgba.pixels, rgba.width, rgba.height);
    for (uint32_t level = 0; level < THUMBNAIL_BITS; level++) {
        const uint32_t side = THUMBNAIL_SIDE >> level;
        scale_to(&thumbnail->texels[first_texel(level + 1)], side / 2,
                 thumbnail->texels[first_texel(level)], side, side);
    }
    if (rgba.pixels != stored.pixels)
        free(rgba.pixels);
    return thumbnail;
}

static const Thumbnail *thumbnail_of(const Map *map, const Image *images, Thumbnail **thumbnails)
{
    if (map->used && images[map->image].pixels && !thumbnails[map->image])
        thumbnails[map->image] = thumbnail_make(&images[map->image]);
    return map->used ? thumbnails[map->image] : NULL;
}

static float mean_of(const Thumbnail *thumbnail, int channel)
{
    return thumbnail ? (float)thumbnail->texels[first_texel(THUMBNAIL_BITS)][channel] / 255 : 1;
}

Paint paint_of_material(const Material *material, const Image *images, Thumbnail **thumbnails)
{
    const Map *maps = material->maps;
    Paint paint = {*material, thumbnail_of(&maps[MAP_BASE_COLOR], images, thumbnails)};
    const Thumbnail *metal = thumbnail_of(&maps[MAP_METALLIC_ROUGHNESS], images, thumbnails);
    paint.material.roughness *= mean_of(metal, 1);
    paint.material.metallic *= mean_of(metal, 2);
    const Thumbnail *glow = thumbnail_of(&maps[MAP_EMISSIVE], images, thumbnails);
    for (int i = 0; i < 3; i++)
        paint.material.emissive[i] *= mean_of(glow, i) * mean_of(glow, i);
    return paint;
}

vec2s paint_uv(const Paint *paint, const vec2s uv[2])
{
    const Map *map = &paint->material.maps[MAP_BASE_COLOR];
    const vec2s at = uv[map->uv_set];
    const float(*rows)[3] = map->uv_transform;
    return (vec2s){{rows[0][0] * at.x + rows[0][1] * at.y + rows[0][2],
                    rows[1][0] * at.x + rows[1][1] * at.y + rows[1][2]}};
}

static uint32_t wrap(float coordinate, int side, Wrap mode)
{
    const float scaled = coordinate * (float)side;
    const int texel = fabsf(scaled) < 1e9f ? (int)scaled - (scaled < 0) : 0;
    if (mode == WRAP_CLAMP)
        return (uint32_t)MAX(MIN(texel, side - 1), 0);
    return (uint32_t)((mode == WRAP_MIRROR && (texel & side) ? ~texel : texel) & (side - 1));
}

vec4s paint_texel(const Paint *paint, vec2s uv, uint32_t level)
{
    if (!paint->thumbnail)
        return glms_vec4_one();
    const Wrap *modes = paint->material.maps[MAP_BASE_COLOR].sampler.wrap;
    const int side = THUMBNAIL_SIDE >> level;
    const uint32_t x = wrap(uv.x, side, modes[0]), y = wrap(uv.y, side, modes[1]);
    const uint8_t *texel = paint->thumbnail->texels[first_texel(level) + y * (uint32_t)side + x];
    return glms_vec4_scale((vec4s){{texel[0], texel[1], texel[2], texel[3]}}, 1.0f / 255);
}
