#include "lib/layout/pack_vertex.h"

#include <string.h>

static uint32_t pack_normal(vec3s normal, int side)
{
    uint32_t bits = (uint32_t)side << 30;
    for (int i = 0; i < 3; i++)
        bits |= ((uint32_t)lrintf(glm_clamp(normal.raw[i], -1, 1) * 511) & 1023) << (10 * i);
    return bits;
}

GpuVertex pack_vertex(const Vertex *vertex, int side)
{
    GpuVertex packed = {.normal = pack_normal(vertex->normal, side)};
    memcpy(packed.position, &vertex->position, sizeof packed.position);
    memcpy(packed.uv, vertex->uv, sizeof packed.uv);
    for (int i = 0; i < 4; i++) // the shader squares it, so that dark shades get more of the steps
        packed.color |= (uint32_t)lrintf(sqrtf((float)vertex->color[i] / COLOR_ONE) * 255) << 8 * i;
    return packed;
}
