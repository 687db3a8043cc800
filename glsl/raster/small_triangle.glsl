// The triangle of a cluster that this invocation has taken.
#include "clusters/clusters.glsl"
#include "draw/mesh_data.glsl"
#include "draw/solid.glsl"

struct OwnTriangle {
    uint object, material, first_index;
    bool double_sided;
    uvec3 vertices;
    mat3 placed;
    mat3x4 clip;
} own;

void take_triangle(GpuClusteredInstance instance, uint first_index)
{
    GpuObject object = objects[instance.object];
    own.object = instance.object;
    own.material = object.material; // a work group has one object, so this is uniform
    own.double_sided = models[object.model].double_sided != 0;
    own.first_index = first_index;
    own.vertices = triangle_at(first_index, batches[instance.batch].base_vertex);
    for (int i = 0; i < 3; i++) {
        own.placed[i] = fetch_corner(object, own.vertices[i]).position;
        own.clip[i] = project(own.placed[i]);
    }
}

// Enough of a fragment to find its alpha. The weights are those on the screen.
Fragment own_fragment(vec3 weights, mat2x3 weight_slopes)
{
    mat3x4 uvs, colors;
    for (int i = 0; i < 3; i++) {
        Corner corner = fetch_corner(objects[own.object], own.vertices[i]);
        uvs[i] = corner.uv;
        colors[i] = corner.color;
    }
    vec3 nearness = 1 / transpose(own.clip)[3];
    nearness /= dot(weights, nearness);
    weights *= nearness;
    vec3 right = weight_slopes[0] * nearness, up = weight_slopes[1] * nearness;
    return Fragment(own.object, own.material, vec3(0), vec4(0), uvs * weights, colors * weights, vec4(0),
                    vec3(0), vec3(0), uvs * (right - weights * dot(right, vec3(1))),
                    uvs * (up - weights * dot(up, vec3(1))));
}
