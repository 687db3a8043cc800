// Either round of blend/insert.glsl, for the small triangles that the cluster passes set aside. An
// invocation per triangle of a cluster.
#include "blend/insert.glsl"
#include "clusters/cluster_tasks.glsl"
#include "raster/rasterise.glsl"
#include "raster/small_triangle.glsl"

layout(binding = TEXTURE_DEPTH) uniform sampler2D opaque_depth;
// One program takes both rounds, since two might round a skinned vertex differently.
layout(location = 0) uniform uint is_second_round;

bool draw_pixel(ivec2 pixel, float depth, vec3 weights, mat2x3 weight_slopes)
{
    bool hidden = depth <= texelFetch(opaque_depth, pixel, 0).r, is_last = is_behind_all_layers(pixel, depth);
    if (hidden || (is_last && (is_second_round == 0 || through_the_rest(pixel) == 0)))
        return true;
    float alpha = visible_alpha(own_fragment(weights, weight_slopes));
    if (alpha > 0 && is_second_round != 0)
        fill_layer(pixel, depth, uvec4(own.object, own.first_index, 0, 0), own.material, alpha);
    else if (alpha > 0)
        insert_depth(pixel, depth);
    return true;
}

void main()
{
    if (!has_cluster_task())
        return;
    GpuTask task = cluster_tasks[work_group_index()];
    uint lane = gl_LocalInvocationIndex;
    // The hardware draws all of an instance that is no longer open.
    if (!has_bit(task.to_test, lane) || instances[task.instance].state != INSTANCE_OPEN)
        return;
    take_triangle(instances[task.instance], task.first_index + 3 * lane);
    rasterise(own.clip, own.double_sided);
}
