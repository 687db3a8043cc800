// From what the rasteriser interpolates to glTF's material properties. The defines name what the
// scene uses (layout/materials/features.h), so that no pixel pays for what no material has.
#include "core/scene.glsl"
#include "shading/cutout.glsl"
#include "shading/material_table.glsl"

struct Fragment {
    uint object, material;
    vec3 position; // relative to the eye
    vec4 normal;   // zero for flat shading; w is -1 on the back of a double-sided mesh
    vec4 uv, color;
    vec4 tangent; // zero if the mesh has none
    vec3 position_dx, position_dy;
    vec4 uv_dx, uv_dy;
};

struct Surface {
    vec4 color;
    vec3 normal, geometric_normal, emissive;
    float metallic, roughness, occlusion;
    float translucency; // the share of sunlight that shows on the other side

    vec3 reflectance; // of what is not metal, seen head on
    float specular;
    float transmission, inverse_ior;
    float thickness; // in the scene's units
    vec3 absorption;
#ifdef CLEARCOAT
    float clearcoat, clearcoat_roughness;
    vec3 clearcoat_normal;
#endif
#ifdef SHEEN
    vec3 sheen_color;
    float sheen_roughness;
#endif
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

// Along the map's rows and up its columns, on the front of the surface. They are the file's
// tangents, or else come from how the position and the UVs change across the pixel.
mat2x3 tangent_plane(Fragment fragment, vec3 normal, Footprint at)
{
    vec3 along_u = fragment.tangent.xyz;
    float handedness = sign(fragment.tangent.w) * fragment.normal.w;
#ifdef TANGENTS
    if (along_u == vec3(0))
#endif
    {
        handedness = -sign(at.dx.x * at.dy.y - at.dx.y * at.dy.x); // glTF's V runs down the image
        along_u = (fragment.position_dy * at.dx.y - fragment.position_dx * at.dy.y) * handedness;
    }
    vec3 tangent = direction(along_u - normal * dot(normal, along_u));
    return mat2x3(tangent, cross(normal, tangent) * handedness);
}

vec3 mapped_normal(Fragment fragment, vec3 normal, int slot, float scale)
{
    if (!has_map(fragment, slot))
        return normal;
    Footprint at = footprint(fragment, slot);
    vec3 bump = sample_map(fragment.material, slot, at).xyz * 2 - 1;
    if (bump.z == -1) // a map of two channels has no blue
        bump.z = sqrt(max(1 - dot(bump.xy, bump.xy), 0));
    vec3 tilt = tangent_plane(fragment, normal, at) * (bump.xy * scale * fragment.normal.w);
    return tilt == vec3(0) ? normal : normalize(tilt + normal * bump.z);
}

vec4 extension_map(Fragment fragment, int slot)
{
#ifdef EXTENSION_MAPS
    return map_or_white(fragment, slot);
#else
    return vec4(1);
#endif
}

void add_extensions(inout Surface surface, Fragment fragment)
{
    uint m = fragment.material;
    surface.specular = materials[m].specular * extension_map(fragment, SLOT_SPECULAR).a;
    surface.reflectance = min(materials[m].reflectance * extension_map(fragment, SLOT_SPECULAR_COLOR).rgb, 1.0);
    surface.transmission = surface.thickness = 0;
    surface.inverse_ior = materials[m].inverse_ior;
    surface.absorption = materials[m].absorption;
#ifdef TRANSMISSION
    surface.transmission = materials[m].transmission * extension_map(fragment, SLOT_TRANSMISSION).r;
    surface.thickness =
        materials[m].thickness * objects[fragment.object].scale * extension_map(fragment, SLOT_THICKNESS).g;
#endif
#ifdef CLEARCOAT
    surface.clearcoat = materials[m].clearcoat * extension_map(fragment, SLOT_CLEARCOAT).r;
    surface.clearcoat_roughness =
        materials[m].clearcoat_roughness * extension_map(fragment, SLOT_CLEARCOAT_ROUGHNESS).g;
    surface.clearcoat_normal = surface.geometric_normal;
#ifdef EXTENSION_MAPS
    surface.clearcoat_normal = mapped_normal(fragment, surface.geometric_normal, SLOT_CLEARCOAT_NORMAL,
                                             materials[m].clearcoat_normal_scale);
#endif
#endif
#ifdef SHEEN
    surface.sheen_color = materials[m].sheen_color * extension_map(fragment, SLOT_SHEEN_COLOR).rgb;
    surface.sheen_roughness = materials[m].sheen_roughness * extension_map(fragment, SLOT_SHEEN_ROUGHNESS).a;
#endif
}

Surface surface_of(Fragment fragment)
{
    uint m = fragment.material;
    Surface surface;
    surface.color = base_color(fragment);
    if (materials[m].blends_by_alpha == 0)
        surface.color.a = 1;
    surface.normal = surface.geometric_normal = geometric_normal(fragment);
    surface.emissive = materials[m].emissive;
    surface.metallic = materials[m].metallic;
    surface.roughness = materials[m].roughness;
    surface.occlusion = 1;
    surface.translucency = materials[m].translucency;
#ifdef METALLIC_ROUGHNESS_MAPS
    vec4 factors = map_or_white(fragment, SLOT_METALLIC_ROUGHNESS);
    surface.roughness *= factors.g;
    surface.metallic *= factors.b;
#endif
#ifdef NORMAL_MAPS
    surface.normal = mapped_normal(fragment, surface.normal, SLOT_NORMAL, materials[m].normal_scale);
#endif
#ifdef OCCLUSION_MAPS
    float occlusion = map_or_white(fragment, SLOT_OCCLUSION).r;
    surface.occlusion = mix(1, occlusion, materials[m].occlusion_strength);
#endif
#ifdef EMISSIVE_MAPS
    surface.emissive *= map_or_white(fragment, SLOT_EMISSIVE).rgb;
#endif
    add_extensions(surface, fragment);
    return surface;
}
