// A dense mesh has many clusters that are smaller than a pixel. Most lie between the pixels' centres,
// although the rectangle around their box does not.
#include "occlusion/pyramid.glsl"
#include "shared/clusters.h"

const int MOST_PIXELS_TRIED = 6;

// Whether the ray through each pixel of `box` misses the part of the cluster's box that lies within
// its slab. In the mesh's space, from the cluster's centre, a ray is where two planes meet.
bool lies_between_pixels(GpuObject object, GpuCluster cluster, ScreenBox box)
{
    ivec2 size = box.last - box.first + 1;
    if (size.x * size.y > MOST_PIXELS_TRIED)
        return false;
    vec4 middle = view.to_clip * vec4(place(object, cluster.center, view.eye), 1);
    mat4x3 rows = transpose(mat3x4(view.to_clip) * linear_part(object));
    float farthest = middle.w + dot(abs(rows[3]), cluster.extent);
    vec2 slab = unpackSnorm2x16(cluster.slab) * length(cluster.extent);
    vec4 low = vec4(-cluster.extent, slab.x), high = vec4(cluster.extent, slab.y);

    for (int i = 0; i < size.x * size.y; i++) {
        vec2 ndc = (vec2(box.first + ivec2(i % size.x, i / size.x)) + 0.5) / view.size * 2 - 1;
        vec3 a = rows[0] - ndc.x * rows[3], b = rows[1] - ndc.y * rows[3];
        vec2 scales = vec2(inversesqrt(dot(a, a)), inversesqrt(dot(b, b)));
        vec3 along = cross(a * scales.x, b * scales.y);
        if (!(dot(along, along) > 1e-4)) // the object is flattened, and rounding would decide
            return false;
        // The steps that move a point by 1 in clip space, across the ray.
        vec3 right = cross(b * scales.y, along) * (scales.x / dot(along, along));
        vec3 up = cross(along, a * scales.x) * (scales.y / dot(along, along));
        vec2 offset = ndc * middle.w - middle.xy, snap = 4 * view.snap / view.size * farthest;
        vec4 right4 = vec4(right, dot(right, cluster.cone_axis)), up4 = vec4(up, dot(up, cluster.cone_axis));
        vec4 start = right4 * offset.x + up4 * offset.y, margin = abs(right4) * snap.x + abs(up4) * snap.y;

        vec4 slope = vec4(along, dot(along, cluster.cone_axis));
        slope = mix(slope, vec4(1e-12), lessThan(abs(slope), vec4(1e-12)));
        vec4 at_low = (low - margin - start) / slope, at_high = (high + margin - start) / slope;
        vec4 enters = min(at_low, at_high), leaves = max(at_low, at_high);
        if (!(max(max(enters.x, enters.y), max(enters.z, enters.w)) > min(min(leaves.x, leaves.y), min(leaves.z, leaves.w))))
            return false;
    }
    return true;
}
