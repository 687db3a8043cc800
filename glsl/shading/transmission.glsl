// What a ray meets inside a transmissive surface (KHR_materials_transmission and _volume).
#include "shading/surface.glsl"

// From the eye to a point, which is relative to the eye.
vec3 view_ray(vec3 position)
{
    return view.to_clip[3].w == 0 ? normalize(position) : view.forward;
}

// Where the refracted ray leaves the volume. A thin wall has none, and so shifts nothing.
vec3 exit_point(Surface surface, vec3 position)
{
    return position + surface.thickness * refract(view_ray(position), surface.normal, surface.inverse_ior);
}

// From 0 to 1. A rough surface blurs what is behind it only as far as it bends rays.
float transmission_blur(Surface surface)
{
    return surface.roughness * min(2 / max(surface.inverse_ior, 0.5) - 2, 1);
}

// The share of the light that enters the surface from behind which comes out in front.
vec3 passed_through(Surface surface)
{
    return surface.transmission * surface.color.rgb * exp(-surface.absorption * surface.thickness);
}
