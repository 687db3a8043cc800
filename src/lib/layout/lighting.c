#include "lib/layout/lighting.h"

#define DAYTIME                                                                                    \
    .zenith = {{0.06f, 0.23f, 0.62f}}, .horizon = {{0.56f, 0.71f, 0.83f}},                         \
    .nadir = {{0.09f, 0.13f, 0.19f}}, .glow = {{0.5f, 0.24f, -0.08f}}, .cloud_tint = {{1, 1, 1}}

// Haze makes the shade blue. In clear air the clouds make the light nearly white, so that a model
// shows its own colours.
static const GpuSky CLEAR = {DAYTIME, .cloud_cover = 0.5f, .cloud_light = {{1.15f, 1.05f, 0.85f}},
                             .ground_light = {{0.26f, 0.24f, 0.22f}}};
static const GpuSky HAZY = {DAYTIME, .cloud_cover = 0.4f, .cloud_light = {{0.5f, 0.42f, 0.27f}},
                            .ground_light = {{0.19f, 0.165f, 0.14f}}};
static const GpuSky NIGHT = {.zenith = {{0.002f, 0.004f, 0.014f}},
                             .horizon = {{0.022f, 0.022f, 0.04f}},
                             .nadir = {{0.008f, 0.007f, 0.01f}},
                             .glow = {{0.004f, 0.008f, 0.014f}},
                             .cloud_cover = 0.3f,
                             .cloud_light = {{0.03f, 0.036f, 0.06f}},
                             .cloud_tint = {{0.026f, 0.027f, 0.042f}},
                             .ground_light = {{0.035f, 0.024f, 0.014f}}};

// A light with no range ends where it adds this much to a white surface: half of a screen's darkest
// step. The light of many adds up, so each of them is followed further.
static const float FAINTEST = 1.5e-4f, MOST_EXTENSION = 8;

static uint32_t bucket_count(uint32_t lights)
{
    uint32_t count = 256;
    while (count / 8 < lights && count < 1u << 22)
        count *= 2;
    return count;
}

GpuLighting pack_lighting(const Scene *scene, LightCounts lights, float draw_distance,
                          float exposure)
{
    const Weather *weather = &scene->weather;
    const float extension = glm_clamp(sqrtf((float)lights.without_range), 1, MOST_EXTENSION);
    GpuLighting lighting = {.sky = weather->is_night            ? NIGHT
                                   : weather->haze_distance > 0 ? HAZY
                                                                : CLEAR,
                            .sunlight = glms_vec3_divs(weather->sunlight, GLM_PIf),
                            .haze_density =
                                weather->haze_distance > 0 ? 1 / weather->haze_distance : 0,
                            .environment_size = scene->panorama.pixels ? 512 : 128,
                            .light_count = lights.all,
                            .bucket_count = bucket_count(lights.all),
                            .faintest = FAINTEST / extension / exp2f(exposure),
                            .light_step = exp2f(-20 - roundf(exposure))};
    lighting.sky.sun = weather->sun;
    if (scene->draw_distance > 0 && draw_distance > scene->draw_distance)
        lighting.haze_density *= scene->draw_distance / draw_distance; // it clears to show more
    return lighting;
}

GpuLight pack_light(const Light *light, uint32_t object)
{
    GpuLight packed = {.position = light->position,
                       .range = light->kind == LIGHT_DIRECTIONAL ? -1 : fmaxf(light->range, 0),
                       .direction = light->direction,
                       .intensity = glms_vec3_divs(light->intensity, GLM_PIf),
                       .cone_offset = 1,
                       .object = light->follows_object ? object : NO_OBJECT};
    if (light->kind == LIGHT_SPOT) {
        packed.cone_scale = 1 / fmaxf(cosf(light->inner_angle) - cosf(light->outer_angle), 1e-3f);
        packed.cone_offset = -cosf(light->outer_angle) * packed.cone_scale;
    }
    return packed;
}

// The share of a pixel of the larger image that lies between `low` and `high`.
static float overlap(uint32_t pixel, float low, float high)
{
    return fminf((float)pixel + 1, high) - fmaxf((float)pixel, low);
}

// Rows near a pole count for less, since they cover less of the sphere.
static vec3s mean_radiance(const Panorama *panorama, vec2s low, vec2s high)
{
    vec3s sum = v3(0, 0, 0);
    float total = 0;
    for (uint32_t y = (uint32_t)low.y; (float)y < high.y && y < panorama->height; y++) {
        const float row_weight =
            overlap(y, low.y, high.y) * sinf(GLM_PIf * ((float)y + 0.5f) / (float)panorama->height);
        for (uint32_t x = (uint32_t)low.x; (float)x < high.x && x < panorama->width; x++) {
            const float *pixel = &panorama->pixels[3 * ((size_t)y * panorama->width + x)];
            const float weight = row_weight * overlap(x, low.x, high.x);
            for (int i = 0; i < 3; i++)
                sum.raw[i] += pixel[i] > 0 ? weight * MIN(pixel[i], 1e30f) : 0;
            total += weight;
        }
    }
    return glms_vec3_divs(sum, total);
}

Panorama panorama_halved(const Panorama *panorama)
{
    Panorama half = {MAX(panorama->width / 2, 1), MAX(panorama->height / 2, 1), NULL};
    vec3s *pixels = allocate((size_t)half.width * half.height, sizeof *pixels);
    const vec2s step = {
        {(float)panorama->width / (float)half.width, (float)panorama->height / (float)half.height}};
    for (uint32_t y = 0; y < half.height; y++)
        for (uint32_t x = 0; x < half.width; x++) {
            const vec2s low = glms_vec2_mul(step, (vec2s){{(float)x, (float)y}});
            pixels[(size_t)y * half.width + x] =
                mean_radiance(panorama, low, glms_vec2_add(low, step));
        }
    half.pixels = pixels->raw;
    return half;
}
