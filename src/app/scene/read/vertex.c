#include "app/scene/read/vertex.h"

vec3s vertex_normal(vec3s normal)
{
    const float length = glms_vec3_norm(normal);
    return isfinite(length) && length > 1e-15f ? glms_vec3_divs(normal, length) : v3(0, 0, 0);
}

void influence_add(Influence *influence, uint16_t joint, float weight)
{
    int lightest = 0;
    for (int i = 1; i < 4; i++)
        if (influence->weights[i] < influence->weights[lightest])
            lightest = i;
    if (isfinite(weight) && weight > influence->weights[lightest]) {
        influence->joints[lightest] = joint;
        influence->weights[lightest] = weight;
    }
}

void influence_finish(Influence *influence)
{
    double sum = 0;
    for (int i = 0; i < 4; i++)
        sum += (double)influence->weights[i];
    for (int i = 0; i < 4; i++)
        influence->weights[i] = sum > 0 ? (float)((double)influence->weights[i] / sum) : i == 0;
}
