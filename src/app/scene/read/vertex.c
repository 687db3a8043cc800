#include "app/scene/read/vertex.h"

#include <stdlib.h>

vec3s vertex_normal(vec3s normal)
{
    const float length = glms_vec3_norm(normal);
    return isfinite(length) && length > 1e-15f ? glms_vec3_divs(normal, length) : v3(0, 0, 0);
}

void vertex_set_tangent(Vertex *vertex, const float tangent[4])
{
    const vec3s direction = vertex_normal(v3(tangent[0], tangent[1], tangent[2]));
    if (glms_vec3_norm2(direction) == 0 || glms_vec3_norm2(vertex->normal) == 0)
        return;
    for (int i = 0; i < 3; i++)
        vertex->tangent[i] = (int16_t)lrintf(direction.raw[i] * TANGENT_ONE);
    vertex->tangent[3] = tangent[3] < 0 ? -TANGENT_ONE : TANGENT_ONE;
}

static int heaviest_first(const void *first, const void *second)
{
    const Influence *a = first, *b = second;
    return a->weight != b->weight ? compare_floats(&b->weight, &a->weight)
                                  : (a->joint > b->joint) - (a->joint < b->joint);
}

void influences_finish(Influence *influences, uint32_t count)
{
    double sum = 0;
    bool sorted = true;
    for (uint32_t i = 0; i < count; i++) {
        if (!(isfinite(influences[i].weight) && influences[i].weight > 0))
            influences[i] = (Influence){0};
        sum += (double)influences[i].weight;
        sorted &= i == 0 || influences[i].weight <= influences[i - 1].weight;
    }
    if (!sorted)
        qsort(influences, count, sizeof *influences, heaviest_first);
    for (uint32_t i = 0; i < count; i++)
        influences[i].weight = sum > 0 ? (float)((double)influences[i].weight / sum) : i == 0;
}
