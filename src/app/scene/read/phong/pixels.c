#include "app/scene/read/phong/pixels.h"

#include <string.h>

// These formats give a height no unit. White stands this share of the image's width above black,
// so a map looks the same at any resolution.
#define RELIEF 0.02f

enum { RED, GREEN, BLUE, ALPHA };

static size_t pixel_count(const Image *image)
{
    return (size_t)image->width * image->height;
}

static uint8_t *pixel_at(const Image *image, uint32_t x, uint32_t y)
{
    return image->pixels + 4 * ((size_t)y * image->width + x);
}

// With Rec. 709's weights, in 256ths.
static uint8_t value_of(const uint8_t *pixel, ImageChannel channel)
{
    if (channel == CHANNEL_LUMINANCE || channel == CHANNEL_UNSTATED)
        return (uint8_t)((54 * pixel[RED] + 183 * pixel[GREEN] + 19 * pixel[BLUE]) >> 8);
    return pixel[channel - CHANNEL_RED];
}

static uint32_t wrapped(int64_t index, int64_t size, Wrap wrap)
{
    if (index >= 0 && index < size)
        return (uint32_t)index;
    if (wrap == WRAP_CLAMP)
        return index < 0 ? 0 : (uint32_t)size - 1;
    const int64_t period = wrap == WRAP_MIRROR ? 2 * size : size;
    index = (index % period + period) % period;
    return (uint32_t)(index < size ? index : period - 1 - index);
}

bool pixels_have_alpha(const Image *image)
{
    for (size_t i = 0; i < pixel_count(image); i++)
        if (image->pixels[4 * i + ALPHA] < UINT8_MAX)
            return true;
    return false;
}

bool pixels_need_blending(const Image *image)
{
    enum { MARGIN = 24, EVEN = 8 }; // from clear and from opaque; between neighbours
    size_t half_clear = 0;
    for (uint32_t y = 0; y < image->height; y++) {
        for (uint32_t x = 0; x < image->width; x++) {
            const int alpha = pixel_at(image, x, y)[ALPHA];
            half_clear += alpha > MARGIN && alpha < UINT8_MAX - MARGIN &&
                          abs(alpha - pixel_at(image, x - (x > 0), y)[ALPHA]) < EVEN &&
                          abs(alpha - pixel_at(image, x, y - (y > 0))[ALPHA]) < EVEN;
        }
    }
    return half_clear > pixel_count(image) / 20;
}

// An atlas is often black or grey between its islands, so only coloured pixels vote.
bool pixels_are_normals(const Image *image)
{
    enum { SAMPLES = 4099, TINT = 16 };
    size_t colored = 0, normals = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        const uint8_t *pixel = image->pixels + 4 * (i * pixel_count(image) / SAMPLES);
        if (abs(pixel[RED] - pixel[BLUE]) < TINT && abs(pixel[GREEN] - pixel[BLUE]) < TINT)
            continue;
        const vec3s normal =
            glms_vec3_subs(glms_vec3_divs(v3(pixel[RED], pixel[GREEN], pixel[BLUE]), 127.5f), 1);
        colored++;
        normals += normal.z > 0.5f && fabsf(glms_vec3_norm(normal) - 1) < 0.3f;
    }
    return normals > colored / 2 && normals > SAMPLES / 100;
}

// The two pixels that a row or column of the target lies between.
typedef struct {
    uint32_t first, second;
    float share_of_second;
} Between;

static Between *locate(uint32_t target_size, uint32_t source_size, const Layer *layer, int axis)
{
    Between *places = allocate(target_size, sizeof *places);
    for (uint32_t i = 0; i < target_size; i++) {
        const double uv =
            (i + 0.5) / target_size * (double)layer->scale[axis] + (double)layer->shift[axis];
        const double at = fmax(fmin(uv * source_size - 0.5, 0x1p40), -0x1p40),
                     before = floor(at + 1e-6);
        places[i] = (Between){wrapped((int64_t)before, source_size, layer->wrap[axis]),
                              wrapped((int64_t)before + 1, source_size, layer->wrap[axis]),
                              at - before > 1e-6 ? (float)(at - before) : 0};
    }
    return places;
}

static void sample(const Image *image, Between x, Between y, uint8_t result[4])
{
    const uint8_t *corners[] = {
        pixel_at(image, x.first, y.first), pixel_at(image, x.second, y.first),
        pixel_at(image, x.first, y.second), pixel_at(image, x.second, y.second)};
    memcpy(result, corners[0], 4);
    for (int i = 0; i < 4 && x.share_of_second + y.share_of_second > 0; i++)
        result[i] =
            (uint8_t)(0.5f + glm_lerp(glm_lerp(corners[0][i], corners[1][i], x.share_of_second),
                                      glm_lerp(corners[2][i], corners[3][i], x.share_of_second),
                                      y.share_of_second));
}

// Paints the alpha from a channel, or the colour if `channel` is NULL.
static void paint(const Image *target, const Image *source, const Layer *layer,
                  const ImageChannel *channel)
{
    Between *columns = locate(target->width, source->width, layer, 0),
            *rows = locate(target->height, source->height, layer, 1);
    for (uint32_t y = 0; y < target->height; y++) {
        for (uint32_t x = 0; x < target->width; x++) {
            uint8_t found[4], *pixel = pixel_at(target, x, y);
            sample(source, columns[x], rows[y], found);
            if (channel)
                pixel[ALPHA] = value_of(found, *channel);
            else
                memcpy(pixel, found, 3);
        }
    }
    free(columns);
    free(rows);
}

void pixels_paint_color(const Image *target, const Image *source, const Layer *layer)
{
    paint(target, source, layer, NULL);
}

void pixels_paint_alpha(const Image *target, const Image *source, const Layer *layer,
                        ImageChannel channel)
{
    paint(target, source, layer, &channel);
}

Image pixels_normals_from_heights(const Image *heights, const Wrap wrap[2], ImageChannel channel)
{
    const uint32_t width = heights->width, height = heights->height;
    const Image normals = {
        .width = width, .height = height, .pixels = reallocate(NULL, 4 * pixel_count(heights))};
    const float slope = RELIEF * (float)width / (2 * UINT8_MAX); // for a step of 1 over two pixels
    for (uint32_t y = 0; y < height; y++) {
        const uint32_t above = wrapped((int64_t)y - 1, height, wrap[1]),
                       below = wrapped(y + 1, height, wrap[1]);
        for (uint32_t x = 0; x < width; x++) {
            const uint32_t left = wrapped((int64_t)x - 1, width, wrap[0]),
                           right = wrapped(x + 1, width, wrap[0]);
            const int rise_right = value_of(pixel_at(heights, right, y), channel) -
                                   value_of(pixel_at(heights, left, y), channel);
            const int rise_up = value_of(pixel_at(heights, x, above), channel) -
                                value_of(pixel_at(heights, x, below), channel);
            const vec3s normal =
                glms_vec3_normalize(v3(-slope * (float)rise_right, -slope * (float)rise_up, 1));
            uint8_t *pixel = pixel_at(&normals, x, y);
            for (int i = 0; i < 3; i++)
                pixel[i] = (uint8_t)(normal.raw[i] * 127.5f + 128);
            pixel[ALPHA] = UINT8_MAX;
        }
    }
    return normals;
}

Image pixels_roughness_from_glossiness(const Image *glossiness, float factor)
{
    const Image roughness = {.width = glossiness->width,
                             .height = glossiness->height,
                             .pixels = allocate(pixel_count(glossiness), 4)};
    for (size_t i = 0; i < 4 * pixel_count(glossiness); i += 4) {
        const float gloss = factor * (float)glossiness->pixels[i + ALPHA];
        roughness.pixels[i + GREEN] = (uint8_t)(UINT8_MAX - lrintf(gloss));
        roughness.pixels[i + ALPHA] = UINT8_MAX;
    }
    return roughness;
}
