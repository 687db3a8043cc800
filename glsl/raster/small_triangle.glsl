// The triangle of a cluster that this invocation has taken.
#include "clusters/clusters.glsl"
#include "draw/mesh_data.glsl"
#include "draw/solid.glsl"

struct OwnTriangle {
    uint object, material, first_index;
    uint number; // finds it again: its task, and its place in that
    bool double_sided, has_holes;
    uvec3 vertices;
    mat3 placed;
    mat3x4 clip;
    vec3 nearness; // of the corners: 1 / w
} own;

void take_triangle(GpuClusteredInstance instance, uint task, uint first_index)
{
    own.object = take_object(instance.object);
    GpuObject object = objects[own.object];
    own.material = object.material; // a work group has one object, so this is uniform
    own.double_sided = has_flag(object, MODEL_DOUBLE_SIDED);
    own.has_holes = has_flag(object, MODEL_HAS_HOLES);
    own.number = task * WORK_GROUP_SIZE + gl_LocalInvocationIndex;
    own.first_index = first_index;
    own.vertices = triangle_at(first_index, batches[instance.batch].base_vertex);
    for (int i = 0; i < 3; i++) {
        own.placed[i] = fetch_corner(object, own.vertices[i]).position;
        own.clip[i] = project(own.placed[i]);
    }
    own.nearness = 1 / transpose(own.clip)[3];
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
    vec3 nearness = own.nearness / dot(weights, own.nearness);
    weights *= nearness;
    vec3 right = weight_slopes[0] * nearness, up = weight_slopes[1] * nearness;
    return Fragment(own.object, own.material, vec3(0), vec4(0), uvs * weights, colors * weights, vec4(0),
                    vec3(0), vec3(0), uvs * (right - weights * dot(right, vec3(1))),
                    uvs * (up - weights * dot(up, vec3(1))));
}
