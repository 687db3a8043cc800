#include "app/scene/builtin/kit/paint.h"

#include <string.h>

static vec3s unpack(Rgb color)
{
    return v3((float)(color >> 16), (float)(color >> 8 & 255), (float)(color & 255));
}

static Rgb pack(vec3s color)
{
    color = glms_vec3_adds(glms_vec3_clamp(color, 0, 255), 0.5f);
    return (Rgb)color.x << 16 | (Rgb)color.y << 8 | (Rgb)color.z;
}

Rgb rgb_mix(Rgb a, Rgb b, float share_of_b)
{
    return pack(glms_vec3_lerp(unpack(a), unpack(b), share_of_b));
}

Rgb rgb_scale(Rgb color, float brightness)
{
    return pack(glms_vec3_scale(unpack(color), brightness));
}

Rgb rgb_vary(Rgb color, float amount, Random *random)
{
    vec3s varied = glms_vec3_scale(unpack(color), 1 + random_between(random, -amount, amount));
    const float warmth = random_between(random, -amount, amount) / 4;
    varied.x *= 1 + warmth;
    varied.z *= 1 - warmth;
    return pack(varied);
}

vec3s rgb_linear(Rgb color)
{
    vec3s linear = glms_vec3_divs(unpack(color), 255);
    for (int i = 0; i < 3; i++)
        linear.raw[i] = linear_from_srgb(linear.raw[i]);
    return linear;
}

static float lattice_value(int x, int y, uint32_t period, uint32_t seed)
{
    const int size = (int)period;
    const uint64_t column = (uint64_t)((x % size + size) % size);
    const uint64_t row = (uint64_t)((y % size + size) % size);
    return random_between(&(Random){(uint64_t)seed << 40 ^ row << 20 ^ column}, -1, 1);
}

float noise_at(float x, float y, uint32_t period, uint32_t seed)
{
    const int left = (int)floorf(x), top = (int)floorf(y);
    float rows[2];
    for (int i = 0; i < 2; i++)
        rows[i] = glm_smoothinterp(lattice_value(left, top + i, period, seed),
                                   lattice_value(left + 1, top + i, period, seed), x - (float)left);
    return glm_smoothinterp(rows[0], rows[1], y - (float)top);
}

Image paint_start(uint32_t width, uint32_t height, Rgb color)
{
    Image image = {.width = width, .height = height, .pixels = allocate((size_t)width * height, 4)};
    paint_box(&image, 0, 0, (int)width, (int)height, color);
    return image;
}

uint32_t paint_finish(Image image, Scene *scene)
{
    Material material = material_plain(v3(1, 1, 1));
    material.maps[MAP_BASE_COLOR] = map_of_image(count_of(scene->images));
    arrput(scene->images, image);
    arrput(scene->materials, material);
    return count_of(scene->materials) - 1;
}

uint32_t paint_plain(Scene *scene, Rgb color, float roughness)
{
    Material material = material_plain(rgb_linear(color));
    material.roughness = roughness;
    arrput(scene->materials, material);
    return count_of(scene->materials) - 1;
}

void paint_erase(Image *image)
{
    for (size_t i = 0; i < (size_t)image->width * image->height; i++)
        image->pixels[4 * i + 3] = 0;
}

// Sizes are powers of two, so a mask wraps.
static uint8_t *pixel_at(Image *image, int x, int y)
{
    const size_t column = (uint32_t)x & (image->width - 1), row = (uint32_t)y & (image->height - 1);
    return &image->pixels[4 * (row * image->width + column)];
}

void paint_box(Image *image, int x, int y, int width, int height, Rgb color)
{
    const uint8_t bytes[] = {(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color, 255};
    Image target = *image; // a copy that the bytes written cannot alias
    for (int row = y; row < y + height; row++)
        for (int column = x; column < x + width; column++)
            memcpy(pixel_at(&target, column, row), bytes, sizeof bytes);
}

void paint_fade(Image *image, int x, int y, int width, int height, Rgb top, Rgb bottom)
{
    for (int row = 0; row < height; row++)
        paint_box(image, x, y + row, width, 1,
                  rgb_mix(top, bottom, ((float)row + 0.5f) / (float)height));
}

void paint_leaf(Image *image, vec2s base, vec2s tip, float half_width, Rgb color)
{
    const vec2s center = glms_vec2_lerp(base, tip, 0.5f);
    const vec2s axis = glms_vec2_normalize(glms_vec2_sub(tip, base));
    const float half_length = glms_vec2_distance(center, tip);
    const int reach_x = (int)(fabsf(axis.x) * half_length + half_width) + 1;
    const int reach_y = (int)(fabsf(axis.y) * half_length + half_width) + 1;
    for (int y = (int)center.y - reach_y; y <= (int)center.y + reach_y; y++)
        for (int x = (int)center.x - reach_x; x <= (int)center.x + reach_x; x++) {
            const vec2s offset = {{(float)x + 0.5f - center.x, (float)y + 0.5f - center.y}};
            const float along = glms_vec2_dot(offset, axis) / half_length;
            const float across = glms_vec2_cross(offset, axis) / half_width;
            if (along * along + across * across <= 1)
                paint_box(image, x, y, 1, 1, color);
        }
}

static void brighten(uint8_t *pixel, float change)
{
    const int factor = (int)(256 * (1 + change));
    for (int channel = 0; channel < 3; channel++)
        pixel[channel] = (uint8_t)MIN(pixel[channel] * factor >> 8, 255);
}

void paint_grain(Image *image, float amount, Random *random)
{
    for (size_t i = 0; i < (size_t)image->width * image->height; i++)
        brighten(&image->pixels[4 * i], random_between(random, -amount, amount));
}

void paint_clouds(Image *image, uint32_t patches, float amount, Random *random)
{
    const uint32_t seed = random_bits(random);
    const float step = (float)patches / (float)image->width;
    for (int y = 0; y < (int)image->height; y++)
        for (int x = 0; x < (int)image->width; x++)
            brighten(pixel_at(image, x, y),
                     amount * noise_at((float)x * step, (float)y * step, patches, seed));
}

Image paint_mottled(uint32_t size, Rgb color, float amount, Random *random)
{
    Image image = paint_start(size, size, color);
    paint_clouds(&image, 4, amount, random);
    paint_clouds(&image, 16, amount, random);
    paint_grain(&image, amount, random);
    return image;
}

uint32_t paint_water(Scene *scene, Random *random)
{
    Image image = paint_start(128, 128, 0x4c7c88);
    for (int ripple = 0; ripple < 500; ripple++) {
        const float x = random_between(random, 0, 128);
        const float y = random_between(random, 0, 128);
        paint_leaf(&image, (vec2s){{x, y}}, (vec2s){{x + 14, y + 1}}, 1.2f,
                   rgb_vary(0x4e808c, 0.14f, random));
    }
    const uint32_t index = paint_finish(image, scene);
    scene->materials[index].roughness = 0.15f;
    scene->materials[index].metallic = 0.7f; // so that the ripples show in the sky's mirror image
    return index;
}

void paint_courses(Image *image, int width, int height, Rgb color, float variety, Random *random)
{
    for (int row = 0; row * height < (int)image->height; row++)
        for (int x = 0; x < (int)image->width; x += width)
            paint_box(image, x + row % 2 * width / 2, row * height, width - 1, height - 1,
                      rgb_vary(color, variety, random));
}
