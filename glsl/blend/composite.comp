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

uint count_layers(ivec2 pixel)
{
    uint count = 0;
    while (count < picture.layer_count && imageLoad(layer_depths, ivec3(pixel, count)).r >= LAYER_IS_FILLED)
        count++;
    return count;
}

// Surfaces of one depth took their layers as they came. Here the later object gets the front, so
// that every run gives the same picture.
void order_ties(ivec2 pixel, uint count)
{
    for (uint i = 1; i < count; i++)
        for (uint k = i; k > 0 && layer_depth(pixel, k) == layer_depth(pixel, k - 1); k--) {
            uvec4 front = imageLoad(layers, ivec3(pixel, k - 1)), back = imageLoad(layers, ivec3(pixel, k));
            if (back.x > front.x || (back.x == front.x && back.y > front.y)) {
                imageStore(layers, ivec3(pixel, k - 1), back);
                imageStore(layers, ivec3(pixel, k), front);
            }
        }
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
        if (floatBitsToUint(texelFetch(depths, ivec2(place), 0).r) > layer_depth(pixel, 0))
            place = vec2(pixel) + 0.5;
        return textureLod(opaque_picture, place / view.size, all.blur * log2(view.size.x));
    }
#endif
    return imageLoad(colors, pixel);
}

void main()
{
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    uint count = is_in_picture(pixel) ? count_layers(pixel) : 0;
    order_ties(pixel, count);

    Layer all = Layer(vec4(0), vec3(1), vec2(0), 0), last = all;
#ifdef IDENTIFY
    uint lane = gl_LocalInvocationIndex;
    for (uint i = 0; i < picture.layer_count; i++)
        pixel_materials[i][lane] = i < count ? objects[imageLoad(layers, ivec3(pixel, i)).x].material : NO_MATERIAL;
    find_runs(picture.layer_count);
    for (uint i = 0; i < count; i++) {
        uint waiting_for = pixel_materials[i][lane];
        for (uvec2 runs = runs_of(i); runs != uvec2(0);) {
            uint material = take_run(i, runs);
            if (material == waiting_for && material != NO_MATERIAL) {
                Fragment fragment = identified_fragment(imageLoad(layers, ivec3(pixel, i)).xy, pixel);
                fragment.material = material;
                all = over(all, last = shade_layer(fragment));
                waiting_for = NO_MATERIAL;
            }
        }
    }
#else
    for (uint i = 0; i < count; i++)
        all = over(all, last = unpack_layer(imageLoad(layers, ivec3(pixel, i))));
#endif
    if (!is_in_picture(pixel) || layer_depth(pixel, 0) == 0)
        return;

    all = over(all, rest_like(last, pixel));
    imageStore(colors, pixel, over(all, Layer(seen_through(all, pixel), vec3(0), vec2(0), 0)).color);
    for (uint i = 0; i <= picture.layer_count; i++)
        imageStore(layer_depths, ivec3(pixel, i), uvec4(0));
}
