// The vertex and index buffers, for shaders that fetch from them themselves.
#include "draw/corner.glsl"
#include "shared/clusters.h"
#ifdef PAGES
#include "virtual/pages.glsl"
#endif

layout(std430) readonly buffer Vertices { GpuVertex vertices[]; };
layout(std430) readonly buffer Indices { uint indices[]; };

// The numbers of its vertices.
uvec3 triangle_at(uint first_index, uint base_vertex)
{
#ifdef PAGES
    if (first_index >= FIRST_PAGED_INDEX)
        return paged_triangle(first_index);
#endif
    return base_vertex + uvec3(indices[first_index], indices[first_index + 1], indices[first_index + 2]);
}

GpuVertex vertex_at(uint vertex)
{
#ifdef PAGES
    if (vertex >= FIRST_PAGED_VERTEX)
        return paged_vertex(vertex);
#endif
    return vertices[vertex];
}

vec4 unpack_direction(uint stored)
{
    int bits = int(stored);
    vec3 xyz = vec3(bitfieldExtract(bits, 0, 10), bitfieldExtract(bits, 10, 10), bitfieldExtract(bits, 20, 10));
    return vec4(xyz / 511, bits >> 30);
}

// As the vertex array would give it, and placed in the world.
Corner fetch_corner(GpuObject object, uint vertex)
{
    GpuVertex stored = vertex_at(vertex);
    vec3 position = vec3(stored.position[0], stored.position[1], stored.position[2]);
    vec4 uv = vec4(stored.uv[0], stored.uv[1], stored.uv[2], stored.uv[3]);
    Corner corner = Corner(position, unpack_direction(stored.normal).xyz, uv,
                           unpackUnorm4x8(stored.color), unpack_direction(stored.tangent));
    return place_corner(object, vertex, corner);
}
