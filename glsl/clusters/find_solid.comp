// Keeps those of the see-through triangles in the packs that have a solid pixel. The hardware would
// discard every fragment of the others.
#include "raster/draw_pack.glsl"

shared uint solid[2]; // a bit for each triangle

bool draw_pixel(ivec2 pixel, float depth, vec3 weights, mat2x3 weight_slopes)
{
    uint triangle = own.number % WORK_GROUP_SIZE;
    if (!has_bit(solid, triangle) && is_solid(own_fragment(weights, weight_slopes), pixel))
        atomicOr(solid[triangle / 32], 1u << triangle % 32);
    return true;
}

void main()
{
    uint word = gl_LocalInvocationIndex;
    if (word < 2)
        solid[word] = 0;
    if (!draw_pack())
        return;
    barrier();
    if (word >= 2 || solid[word] == 0)
        return;
    uint task = packs[work_group_index()].task;
    uint found = solid[word] & ~atomicOr(cluster_tasks[task].kept[word], solid[word]);
    atomicAdd(instances[cluster_tasks[task].instance].triangle_count, bitCount(found));
}
