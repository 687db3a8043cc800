// One triangle in a shadow map, for the compute rasteriser. A map has no perspective and needs only
// depth, so nothing is clipped, and a 32-bit atomic is the depth test and the write.
#include "draw/mesh_data.glsl"
#include "draw/solid.glsl"
#include "shared/shadows.h"

layout(r32ui, binding = IMAGE_SHADOWS) uniform uimage2DArray maps; // the bits of positive floats
layout(binding = TEXTURE_PYRAMID) uniform sampler2D receivers;

struct Caster {
    uint object, material;
    uvec3 vertices;
    vec3 x, y, z;      // of the corners, in texels; a texel's centre is at whole numbers
    float area;        // twice that, and negative for a back face
    ivec2 first, last; // the texels that it may cover
};

Caster fetch_caster(uint listed, uint material, uint base_vertex, uint first_index)
{
    uint index = take_object(listed);
    GpuObject object = objects[index];
    Caster c;
    c.object = index;
    c.material = material;
    c.vertices = triangle_at(first_index, base_vertex);
    for (int i = 0; i < 3; i++) {
        vec4 clip = project(fetch_corner(object, c.vertices[i]).position);
        vec3 at = to_screen(vec4(clip.xyz, 1));
        c.x[i] = at.x - 0.5;
        c.y[i] = at.y - 0.5;
        c.z[i] = at.z;
    }
    c.area = (c.x[1] - c.x[0]) * (c.y[2] - c.y[0]) - (c.x[2] - c.x[0]) * (c.y[1] - c.y[0]);
    vec2 low = vec2(min(c.x[0], min(c.x[1], c.x[2])), min(c.y[0], min(c.y[1], c.y[2])));
    vec2 high = vec2(max(c.x[0], max(c.x[1], c.x[2])), max(c.y[0], max(c.y[1], c.y[2])));
    c.first = ivec2(clamp(ceil(low), vec2(0), view.size));
    c.last = abs(c.area) > 0 ? ivec2(clamp(floor(high), vec2(-1), view.size - 1)) : ivec2(-1);
    return c;
}

// The three edge functions, each opposite its corner and positive inside. Two triangles that share
// an edge get the same bits for it, so no texel falls between them.
vec3 edges_at(Caster c, vec2 texel)
{
    precise vec3 x = c.x - texel.x, y = c.y - texel.y;
    precise vec3 edges = x.yzx * y.zxy - x.zxy * y.yzx;
    return c.area < 0 ? -edges : edges;
}

// How the corners' weights change to the right and upwards.
mat2x3 weight_slopes(Caster c)
{
    return mat2x3(c.y.yzx - c.y.zxy, c.x.zxy - c.x.yzx) / c.area;
}

// False only if the triangle covers no texel of the square, with a margin for rounding.
bool touches_square(Caster c, ivec2 first, int side)
{
    vec3 reach = (abs(c.y.yzx - c.y.zxy) + abs(c.x.zxy - c.x.yzx)) * (0.5 * side + 1);
    return all(greaterThanEqual(edges_at(c, vec2(first) + 0.5 * (side - 1)), -reach));
}

float depth_at(Caster c, ivec2 texel)
{
    vec2 slope = (c.z - c.z[0]) * weight_slopes(c);
    float depth = c.z[0] + dot(slope, vec2(texel) - vec2(c.x[0], c.y[0]));
    depth = clamp(depth, min(c.z[0], min(c.z[1], c.z[2])), max(c.z[0], max(c.z[1], c.z[2])));
    // A texel of slope away from the sun, for the filter's width, as the hardware is told to do.
    return clamp(depth - max(abs(slope.x), abs(slope.y)), 0.0, 1.0);
}

// The depth of the deepest receiver in the texel's tile, or more than 1 if it has none.
float deepest_receiver(ivec2 texel)
{
    texel.y += int(cascade) * int(view.size.y);
    return texelFetch(receivers, texel >> RECEIVER_TILE_BITS, 0).r / RECEIVER_DEPTH_SCALE;
}

bool is_solid_at(Caster c, ivec2 texel, vec3 weights)
{
    mat3x4 uvs, colors;
    for (int i = 0; i < 3; i++) {
        Corner corner = fetch_corner(objects[c.object], c.vertices[i]);
        uvs[i] = corner.uv;
        colors[i] = corner.color;
    }
    mat2x4 uv_slopes = uvs * weight_slopes(c);
    return is_solid(Fragment(c.object, c.material, vec3(0), vec4(0), uvs * weights, colors * weights,
                             vec4(0), vec3(0), vec3(0), uv_slopes[0], uv_slopes[1]), texel);
}

// `holes` is has_holes() of its material.
void draw_texel(Caster c, bool holes, ivec2 texel)
{
    vec3 edges = edges_at(c, vec2(texel));
    if (any(lessThan(edges, vec3(0))))
        return;
    float depth = depth_at(c, texel);
    ivec3 at = ivec3(texel, cascade_views.first + cascade);
#if defined(ALPHA_MASKS) || defined(SEE_THROUGH)
    if (holes && (depth < deepest_receiver(texel) || floatBitsToUint(depth) <= imageLoad(maps, at).r ||
                  !is_solid_at(c, texel, edges / abs(c.area))))
        return;
#endif
    imageAtomicMax(maps, at, floatBitsToUint(depth) & 0x7fffffffu); // no negative zero
}
