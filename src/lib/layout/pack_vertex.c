#include "lib/layout/pack_vertex.h"

#include <string.h>

// To the nearest, without the call that lrintf() is.
static uint32_t rounded(float value)
{
    return (uint32_t)(int32_t)(value + copysignf(0.5f, value));
}

static uint32_t pack_direction(vec3s direction, int sign)
{
    uint32_t bits = (uint32_t)sign << 30;
    for (int i = 0; i < 3; i++)
        bits |= (rounded(glm_clamp(direction.raw[i], -1, 1) * 511) & 1023) << (10 * i);
    return bits;
}

// As sRGB, so that eight bits keep apart all the shades that a screen does.
static uint32_t pack_color(const uint16_t color[4])
{
    if ((color[0] & color[1] & color[2] & color[3]) == COLOR_ONE)
        return UINT32_MAX;
    uint32_t bits = rounded((float)color[3] / COLOR_ONE * 255) << 24;
    for (int i = 0; i < 3; i++) {
        const float linear = (float)color[i] / COLOR_ONE;
        const float encoded = color[i] == COLOR_ONE ? 1 : srgb_from_linear(linear);
        bits |= rounded(encoded * 255) << 8 * i;
    }
    return bits;
}

GpuVertex pack_vertex(const Vertex *vertex)
{
    const int16_t *tangent = vertex->tangent;
    GpuVertex packed = {.normal = pack_direction(vertex->normal, 0),
                        .color = pack_color(vertex->color),
                        .tangent = pack_direction(
                            glms_vec3_divs(v3(tangent[0], tangent[1], tangent[2]), TANGENT_ONE),
                            (tangent[3] > 0) - (tangent[3] < 0))};
    memcpy(packed.position, &vertex->position, sizeof packed.position);
    memcpy(packed.uv, vertex->uv, sizeof packed.uv);
    return packed;
}
