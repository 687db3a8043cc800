// A vertex of an object, from its mesh to the screen. Every way of drawing goes through here.
#include "core/scene.glsl"

struct Corner {
    vec3 position;
    vec4 normal; // w is -1 on the back of a double-sided mesh
    vec4 uv;
    vec4 color;
};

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

// By the inverse transpose, up to a positive factor: right under shear and mirroring.
vec3 turn_normal(mat3 m, vec3 normal)
{
    mat3 cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    vec3 turned = cofactors * (dot(m[0], cofactors[0]) < 0 ? -normal : normal);
    return turned * inversesqrt(max(dot(turned, turned), 1e-36)); // zero, for flat, stays zero
}

// Into the world, relative to the eye.
Corner place_corner(GpuObject object, uint vertex, Corner corner)
{
#ifdef DEFORMED
    deform(object, vertex, corner);
#endif
    corner.color *= corner.color; // it is stored as its square root
    corner.position = place(object, corner.position, view.eye);
    corner.normal.xyz = turn_normal(linear_part(object) / object.scale, corner.normal.xyz);
    return corner;
}
