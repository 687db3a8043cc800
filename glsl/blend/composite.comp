// Shades each pixel's layers from the front to the back, puts them over the opaque picture, and
// empties them for the next frame.
#define TILE_LISTS MAX_LAYERS
#include "blend/insert.glsl"
#include "blend/layer.glsl"
#include "raster/tile_materials.glsl"
#include "shading/pixel.glsl"
#ifdef IDENTIFY
#include "raster/interpolate.glsl"
#endif

layout(binding = TEXTURE_DEPTH) uniform sampler2D depths;
layout(binding = TEXTURE_COLOR) uniform sampler2D opaque_picture; // with blurred mipmaps

uint order = 0; // the pixel's filled slots from the front to the back, 4 bits each

uvec4 content_of(ivec2 pixel, uint slot)
{
    return imageLoad(layers, slot_texel(pixel, slot));
}

uint slot_of(uint layer)
{
    return bitfieldExtract(order, 4 * int(layer), 4);
}

// Surfaces of one depth took their slots as they came. Here the later object gets the front, so that
// every run gives the same picture.
bool wins_tie(ivec2 pixel, uint slot, uint other)
{
    uvec4 own = content_of(pixel, slot), others = content_of(pixel, other);
    return own.x != others.x ? own.x > others.x : own.y != others.y ? own.y > others.y : slot < other;
}

// Fills `order`, and returns the number of layers.
uint sort_layers(ivec2 pixel)
{
    uint depths[MAX_LAYERS], count = 0;
    for (uint slot = 0; slot < MAX_LAYERS; slot++)
        depths[slot] = slot < picture.layer_count ? imageLoad(layer_depths, slot_texel(pixel, slot)).r : 0;
    for (uint slot = 0; slot < MAX_LAYERS; slot++) {
        if (depths[slot] < LAYER_IS_FILLED)
            continue;
        uint layer = 0, ties = 0;
        for (uint other = 0; other < MAX_LAYERS; other++) {
            layer += uint(depths[other] > depths[slot]);
            ties |= depths[other] == depths[slot] && other != slot ? 1u << other : 0;
        }
        for (; ties != 0; ties &= ties - 1)
            layer += uint(wins_tie(pixel, findLSB(ties), slot));
        order |= slot << 4 * layer;
        count++;
    }
    return count;
}

Layer over(Layer front, Layer back)
{
    vec4 through = vec4(front.through, dot(front.through, vec3(1.0 / 3)));
    return Layer(front.color + through * back.color, front.through * back.through,
                 front.shift + back.shift, max(front.blur, back.blur));
}

// The surfaces that got no layer, with the colour of the last one that did.
Layer rest_like(Layer last, ivec2 pixel)
{
    float through = through_the_rest(pixel);
    float covered = max(1 - dot(last.through, vec3(1.0 / 3)), 1.0 / 512);
    return Layer(last.color / covered * (1 - through), vec3(through), vec2(0), 0);
}

vec4 seen_through(Layer all, ivec2 pixel)
{
#ifdef TRANSMISSION
    if (all.blur > 0 || all.shift != vec2(0)) {
        vec2 place = clamp(vec2(pixel) + 0.5 + all.shift, vec2(0.5), view.size - 0.5);
        // What stands in front of the glass cannot be seen through it.
        if (floatBitsToUint(texelFetch(depths, ivec2(place), 0).r) > layer_depth(pixel, slot_of(0)))
            place = vec2(pixel) + 0.5;
        return textureLod(opaque_picture, place / view.size, all.blur * log2(view.size.x));
    }
#endif
    return imageLoad(colors, pixel);
}

void main()
{
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    bool has_layers = is_in_picture(pixel) && layer_depth(pixel, 0) != 0;
    uint count = has_layers ? sort_layers(pixel) : 0;

    Layer all = Layer(vec4(0), vec3(1), vec2(0), 0), last = all;
#ifdef IDENTIFY
    uint lane = gl_LocalInvocationIndex;
    for (uint i = 0; i < picture.layer_count; i++)
        pixel_materials[i][lane] = i < count ? objects[content_of(pixel, slot_of(i)).x].material : NO_MATERIAL;
    find_runs(picture.layer_count);
    for (uint i = 0; i < count; i++) {
        if (dot(all.through, vec3(1)) < 1.0 / 512)
            break;
        uint waiting_for = pixel_materials[i][lane];
        for (uvec2 runs = runs_of(i); runs != uvec2(0);) {
            uint material = take_run(i, runs);
            if (material == waiting_for && material != NO_MATERIAL) {
                Fragment fragment = identified_fragment(content_of(pixel, slot_of(i)).xy, pixel);
                fragment.material = material;
                all = over(all, last = shade_layer(fragment));
                waiting_for = NO_MATERIAL;
            }
        }
    }
#else
    for (uint i = 0; i < count; i++)
        all = over(all, last = unpack_layer(content_of(pixel, slot_of(i))));
#endif
    if (!has_layers)
        return;

    all = over(all, rest_like(last, pixel));
    imageStore(colors, pixel, over(all, Layer(seen_through(all, pixel), vec3(0), vec2(0), 0)).color);
    for (uint slot = 0; slot < picture.layer_count; slot++)
        imageStore(layer_depths, slot_texel(pixel, slot), uvec4(0));
    imageStore(layer_depths, ivec3(pixel, picture.layer_count), uvec4(0));
}
