// The resident pages of large meshes, in rows of four words. A page has its clusters' records, and
// then for each cluster a word a triangle, followed by the cluster's own vertices:
//
//   triangle  for each corner, how many rows further on its vertex is; then the rows of a vertex
//   vertex    position and normal; if the mesh has them, UVs, colour and tangent; then second UVs
//
// A paged cluster, triangle or vertex has a number above all others, which tells where it is.
#include "shared/clusters.h"

layout(std430) readonly buffer Pages { uvec4 page_rows[]; };

const uint FIRST_PAGED_VERTEX = 1u << 29; // times the rows of a vertex

GpuCluster paged_cluster(uint cluster)
{
    uint row = (cluster - FIRST_PAGED_CLUSTER) * ROWS_A_UNIT;
    uvec4 a = page_rows[row], b = page_rows[row + 1], c = page_rows[row + 2], d = page_rows[row + 3];
    return GpuCluster(uintBitsToFloat(a.xyz), a.w, uintBitsToFloat(b.xyz), b.w, uintBitsToFloat(c.xyz),
                      uintBitsToFloat(c.w), uintBitsToFloat(d.x), d.y, d.z, d.w);
}

uvec3 paged_triangle(uint first_index)
{
    uint word = (first_index - FIRST_PAGED_INDEX) / 3, bits = page_rows[word / 4][word % 4];
    uvec3 further = uvec3(bits) >> uvec3(0, 1, 2) * PAGED_CORNER_BITS & (1u << PAGED_CORNER_BITS) - 1;
    return (bits >> 3 * PAGED_CORNER_BITS) * FIRST_PAGED_VERTEX + word / 4 + further;
}

GpuVertex paged_vertex(uint vertex)
{
    uint rows = vertex / FIRST_PAGED_VERTEX, row = vertex % FIRST_PAGED_VERTEX;
    uvec4 first = page_rows[row], second = uvec4(0, 0, ~0u, 0), third = uvec4(0);
    if (rows > 1)
        second = page_rows[row + 1];
    if (rows > 2)
        third = page_rows[row + 2];
    vec3 position = uintBitsToFloat(first.xyz);
    vec4 uv = uintBitsToFloat(uvec4(second.xy, third.xy));
    return GpuVertex(float[3](position.x, position.y, position.z), first.w,
                     float[4](uv.x, uv.y, uv.z, uv.w), second.z, second.w);
}
