// A see-through surface at one pixel.
#include "shading/show.glsl"
#include "shading/transmission.glsl"

// The pixel shows color + through * what is behind it.
struct Layer {
    vec4 color;
    vec3 through;
    vec2 shift; // in pixels: where the refracted ray meets the picture
    float blur;
};

Layer shade_layer(Fragment fragment)
{
    Surface surface = surface_of(fragment);
    float alpha = surface.color.a;
    if (is_unlit(fragment))
        return Layer(alpha * vec4(surface.color.rgb, 1), vec3(1 - alpha), vec2(0), 0);
    Lit lit = light(surface, fragment.position, 1);
    Layer layer = Layer(alpha * exposed(lit.radiance), mix(vec3(1), lit.transmittance, alpha), vec2(0), 0);
#ifdef TRANSMISSION
    if (surface.transmission > 0) {
        vec4 from = view.to_clip * vec4(fragment.position, 1);
        vec4 to = view.to_clip * vec4(exit_point(surface, fragment.position), 1);
        layer.shift = to.w > 0 ? alpha * (to.xy / to.w - from.xy / from.w) * view.size / 2 : vec2(0);
        layer.blur = alpha * transmission_blur(surface);
    }
#endif
    return layer;
}

uvec4 pack_layer(Layer layer)
{
    return uvec4(packHalf2x16(layer.color.rg), packHalf2x16(vec2(layer.color.b, layer.blur)),
                 packUnorm4x8(vec4(sqrt(layer.through), layer.color.a)), packHalf2x16(layer.shift));
}

Layer unpack_layer(uvec4 bits)
{
    vec2 blue_and_blur = unpackHalf2x16(bits.y);
    vec4 bytes = unpackUnorm4x8(bits.z);
    return Layer(vec4(unpackHalf2x16(bits.x), blue_and_blur.x, bytes.a), bytes.rgb * bytes.rgb,
                 unpackHalf2x16(bits.w), blue_and_blur.y);
}
