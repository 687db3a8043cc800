// From what the rasteriser interpolates to glTF's material properties. The defines name what the
// scene uses (layout/materials/features.h), so that no pixel pays for what no material has.
#include "shading/cutout.glsl"
#include "shading/material_table.glsl"

struct Fragment {
    uint object, material;
    vec3 position; // relative to the eye
    vec4 normal;   // zero for flat shading; w is -1 on the back of a double-sided mesh
    vec4 uv, color;
    vec3 position_dx, position_dy;
    vec4 uv_dx, uv_dy;
};

struct Surface {
    vec4 color;
    vec3 normal, geometric_normal, emissive;
    float metallic, roughness, occlusion;
    float translucency; // the share of sunlight that shows on the other side
};

bool has_map(Fragment fragment, int slot)
{
    return (materials[fragment.material].maps[slot].flags & MAP_IS_USED) != 0;
}

Footprint footprint(Fragment fragment, int slot)
{
    Footprint at = Footprint(fragment.uv.xy, fragment.uv_dx.xy, fragment.uv_dy.xy);
#ifdef SECOND_UV
    if ((materials[fragment.material].maps[slot].flags & MAP_ON_SECOND_UV) != 0)
        at = Footprint(fragment.uv.zw, fragment.uv_dx.zw, fragment.uv_dy.zw);
#endif
#ifdef UV_TRANSFORMS
    mat2 matrix = mat2(materials[fragment.material].maps[slot].uv_matrix);
    vec2 offset = materials[fragment.material].maps[slot].uv_offset;
    at = Footprint(matrix * at.uv + offset, matrix * at.dx, matrix * at.dy);
#endif
    return at;
}

vec4 map_or_white(Fragment fragment, int slot)
{
    if (!has_map(fragment, slot))
        return vec4(1);
    return sample_map(fragment.material, slot, footprint(fragment, slot));
}

vec4 base_color(Fragment fragment)
{
    vec4 color = materials[fragment.material].base_color;
#ifdef VERTEX_COLORS
    color *= fragment.color;
#endif
#ifdef BASE_COLOR_MAPS
    color *= map_or_white(fragment, SLOT_BASE_COLOR);
#endif
    return color;
}

bool is_cut_out(Fragment fragment)
{
#ifdef ALPHA_MASKS
    float cutoff = materials[fragment.material].alpha_cutoff;
    float alpha = materials[fragment.material].base_color.a;
#ifdef VERTEX_COLORS
    alpha *= fragment.color.a;
#endif
    if (cutoff > 0 && has_map(fragment, SLOT_BASE_COLOR))
        alpha *= cutout_alpha(fragment.material, footprint(fragment, SLOT_BASE_COLOR));
    return alpha < cutoff;
#else
    return false;
#endif
}

// Scaled first, since a pixel's step can be too short to square.
vec3 direction(vec3 v)
{
    vec3 size = abs(v);
    float largest = max(size.x, max(size.y, size.z));
    return largest > 0 ? normalize(v / largest) : vec3(0);
}

// Towards the viewer's side of the surface.
vec3 geometric_normal(Fragment fragment)
{
#ifdef FLAT_SHADING
    if (fragment.normal.xyz == vec3(0))
        return normalize(cross(direction(fragment.position_dx), direction(fragment.position_dy)));
#endif
#ifdef DOUBLE_SIDED
    return normalize(fragment.normal.xyz * fragment.normal.w);
#else
    return normalize(fragment.normal.xyz);
#endif
}

// The tangent frame comes from how the position and the UVs change across the pixel.
vec3 mapped_normal(Fragment fragment, vec3 normal)
{
    Footprint at = footprint(fragment, SLOT_NORMAL);
    vec3 bump = sample_map(fragment.material, SLOT_NORMAL, at).xyz * 2 - 1;
    if (bump.z == -1) // a map of two channels has no blue
        bump.z = sqrt(max(1 - dot(bump.xy, bump.xy), 0));
    bump.xy *= materials[fragment.material].normal_scale * fragment.normal.w;

    float handedness = sign(at.dx.x * at.dy.y - at.dx.y * at.dy.x);
    vec3 along_u = (fragment.position_dx * at.dy.y - fragment.position_dy * at.dx.y) * handedness;
    vec3 tangent = direction(along_u - normal * dot(normal, along_u));
    vec3 image_up = cross(normal, tangent) * -handedness; // glTF's V runs down the image
    return tangent == vec3(0) ? normal : normalize(mat3(tangent, image_up, normal) * bump);
}

Surface surface_of(Fragment fragment)
{
    uint m = fragment.material;
    vec3 normal = geometric_normal(fragment);
    Surface surface = Surface(base_color(fragment), normal, normal, materials[m].emissive,
                              materials[m].metallic, materials[m].roughness, 1, 0);
#if defined(ALPHA_MASKS) && defined(DOUBLE_SIDED)
    surface.translucency = materials[m].alpha_cutoff > 0 ? 0.5 : 0; // cut-outs are mostly leaves
#endif
#ifdef METALLIC_ROUGHNESS_MAPS
    vec4 factors = map_or_white(fragment, SLOT_METALLIC_ROUGHNESS);
    surface.roughness *= factors.g;
    surface.metallic *= factors.b;
#endif
#ifdef NORMAL_MAPS
    if (has_map(fragment, SLOT_NORMAL))
        surface.normal = mapped_normal(fragment, surface.normal);
#endif
#ifdef OCCLUSION_MAPS
    float occlusion = map_or_white(fragment, SLOT_OCCLUSION).r;
    surface.occlusion = mix(1, occlusion, materials[m].occlusion_strength);
#endif
#ifdef EMISSIVE_MAPS
    surface.emissive *= map_or_white(fragment, SLOT_EMISSIVE).rgb;
#endif
    return surface;
}
