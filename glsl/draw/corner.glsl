// A vertex of an object, from its mesh to the screen. Every way of drawing goes through here.
#include "core/scene.glsl"

struct Corner {
    vec3 position;
    vec3 normal;
    vec4 uv;
    vec4 color;
    vec4 tangent; // w is the bitangent's sign, or 0 if the mesh has no tangents
};

// Scaled to length 1, but zero stays zero.
vec3 unit_or_zero(vec3 v)
{
    return v * inversesqrt(max(dot(v, v), 1e-36));
}

// By the inverse transpose, up to a positive factor: right under shear and mirroring.
vec3 turn_normal(mat3 m, vec3 normal)
{
    mat3 cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    return unit_or_zero(cofactors * (dot(m[0], cofactors[0]) < 0 ? -normal : normal));
}

// A mirror turns the cross product of the normal and the tangent against the bitangent.
vec4 turn_tangent(mat3 m, vec4 tangent)
{
    return vec4(unit_or_zero(m * tangent.xyz), determinant(m) < 0 ? -tangent.w : tangent.w);
}

vec4 decode_color(vec4 stored)
{
    vec3 c = stored.rgb;
    return vec4(mix(pow((c + 0.055) / 1.055, vec3(2.4)), c / 12.92, lessThan(c, vec3(0.04045))), stored.a);
}

#ifdef DEFORMED
#include "animation/deform.glsl"
#endif

// Precise, so that every shader puts a vertex on the same bits.
vec4 project_with(mat4 to_clip, vec3 p)
{
    precise vec4 clip = to_clip[0] * p.x + to_clip[1] * p.y + to_clip[2] * p.z + to_clip[3];
    return clip;
}

vec4 project(vec3 placed)
{
    return project_with(view.to_clip, placed);
}

// x and y in pixels; z is the depth.
vec3 to_screen(vec4 clip)
{
    precise vec3 ndc = clip.xyz / clip.w;
    precise vec2 pixels = (ndc.xy * 0.5 + 0.5) * view.size;
    return vec3(pixels, ndc.z);
}

// Into the world, relative to the eye.
Corner place_corner(GpuObject object, uint vertex, Corner corner)
{
#ifdef DEFORMED
    if (has_flag(object, MODEL_DEFORMS))
        deform(object, vertex, corner);
#endif
    corner.color = decode_color(corner.color);
    corner.position = place(object, corner.position, view.eye);
    mat3 turn = linear_part(object) / object.scale;
    corner.normal = turn_normal(turn, corner.normal);
    corner.tangent = turn_tangent(turn, corner.tangent);
    return corner;
}
