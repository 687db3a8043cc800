// Each frame samples its pixels at another place. While a pixel changes, the sample is blended into
// the last picture, moved to follow the camera and the objects (Karis, "High Quality Temporal
// Supersampling", 2014). While it does not, it becomes the plain mean of a round of samples, and then stays as it is.
#include "picture/picture.glsl"
#include "picture/srgb.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(std140) uniform HistoryBlock { GpuHistory history; };
layout(binding = TEXTURE_COLOR) uniform sampler2D samples;
layout(binding = TEXTURE_DEPTH) uniform sampler2D depths;
layout(binding = TEXTURE_HISTORY) uniform sampler2D last_picture; // alpha is the log of the depth
layout(rgba8, binding = IMAGE_COLOR) uniform writeonly image2D shown;
layout(rgba16f, binding = IMAGE_HISTORY) uniform writeonly image2D next_picture;
layout(rgba16ui, binding = IMAGE_SUMS) uniform uimage2D sums; // alpha counts the samples
layout(rg32ui, binding = IMAGE_HASHES) uniform uimage2D hashes; // a byte for each sample of a round

#ifdef IDENTIFY
layout(binding = TEXTURE_IDENTITIES) uniform usampler2D identities;
layout(std430) readonly buffer LastPlaces { GpuLastPlace last_places[]; };
#endif

const float WHITE = 0xffff / AA_SAMPLES; // in a sum: integers add up the same in any order
const float SAMPLE_WEIGHT = 0.17, MOVING_WEIGHT = 0.5;
const float DEPTH_TOLERANCE = 0.06; // in the log, which is 4%

// The range of the 3 x 3 samples round a pixel.
struct Neighbours {
    vec3 low, high;
    float nearest, farthest;
    ivec2 nearest_pixel;
};

Neighbours neighbours_of(ivec2 pixel, ivec2 size)
{
    Neighbours range = Neighbours(vec3(1), vec3(0), 0, 1, pixel);
    for (int i = 0; i < 9; i++) {
        ivec2 at = clamp(pixel + ivec2(i % 3 - 1, i / 3 - 1), ivec2(0), size - 1);
        vec3 color = texelFetch(samples, at, 0).rgb;
        float depth = texelFetch(depths, at, 0).r;
        range = Neighbours(min(range.low, color), max(range.high, color), max(range.nearest, depth),
                           min(range.farthest, depth), depth > range.nearest ? at : range.nearest_pixel);
    }
    return range;
}

float log_depth(float depth)
{
    return log2(max(depth, 1e-9));
}

// A Catmull-Rom filter without its corners, in five taps. A bilinear one would blur with each frame.
vec3 last_color_at(vec2 place, vec2 size)
{
    vec2 center = floor(place - 0.5) + 0.5, f = place - center;
    vec2 before = f * (f * (1 - 0.5 * f) - 0.5), after = 0.5 * f * f * (f - 1);
    vec2 inner = 1 - before - after;
    vec2 middle = (center + f * (0.5 + f * (2 - 1.5 * f)) / inner) / size;
    vec2 first = (center - 1) / size, last = (center + 2) / size;
    vec4 sum = vec4(textureLod(last_picture, middle, 0).rgb, 1) * inner.x * inner.y +
               vec4(textureLod(last_picture, vec2(first.x, middle.y), 0).rgb, 1) * before.x * inner.y +
               vec4(textureLod(last_picture, vec2(last.x, middle.y), 0).rgb, 1) * after.x * inner.y +
               vec4(textureLod(last_picture, vec2(middle.x, first.y), 0).rgb, 1) * inner.x * before.y +
               vec4(textureLod(last_picture, vec2(middle.x, last.y), 0).rgb, 1) * inner.x * after.y;
    return sum.rgb / sum.a;
}

// How far the surface at a pixel was from where it is now, in clip space divided by its w.
vec4 way_back(ivec2 pixel, float depth)
{
#ifdef IDENTIFY
    uint index = depth > 0 ? texelFetch(identities, pixel, 0).x : ~0u;
    if (index < last_places.length() && last_places[index].update > history.last_update) {
        GpuObject now = objects[index], then = now;
        then.rows = last_places[index].rows;
        vec3 position = position_at(pixel, depth);
        vec3 from_pivot = (position - place(now, vec3(0), view.eye)) / now.scale;
        vec3 shift = place(then, inverse(linear_part(now) / now.scale) * from_pivot, view.eye) - position;
        if (dot(shift, shift) < 1e30) // a flat object's matrix has no inverse
            return view.to_clip * vec4(shift, 0) / (view.to_clip * vec4(position, 1)).w;
    }
#endif
    return vec4(0);
}

// The last picture counts only where it showed this surface, and only within the colours that are
// round the pixel now. So nothing that has gone leaves a trace.
vec3 blend_with_last(ivec2 pixel, vec2 size, vec3 color, bool has_changed, Neighbours range)
{
    vec4 back = way_back(range.nearest_pixel, range.nearest);
    vec4 last = history.to_last_clip * (vec4((vec2(pixel) + 0.5) / size * 2 - 1, range.nearest, 1) + back);
    if (history.last_frame == LAST_FRAME_MISSING || !all(lessThan(abs(last.xy), last.ww)))
        return color;
    vec2 place = (last.xy / last.w * 0.5 + 0.5) * size;
    float found = texelFetch(last_picture, ivec2(min(place, size - 1)), 0).a;
    float spread = log_depth(range.nearest) - log_depth(range.farthest);
    if (abs(found - log_depth(last.z / last.w)) > DEPTH_TOLERANCE + spread)
        return color;
    // The faster the picture moves, the less its past is worth.
    float speed = distance(place, vec2(pixel) + 0.5) / size.y;
    // It also lags behind whatever changes under a still camera without being followed.
    float weight = min((has_changed && back == vec4(0) ? MOVING_WEIGHT : SAMPLE_WEIGHT) + 8 * speed, 1);
    return mix(clamp(last_color_at(place, size), range.low, range.high), color, weight);
}

// Whether the pixel is known to show what it did: its sample is the same as a round ago.
bool is_unchanged(ivec2 pixel, vec3 color)
{
    uint hash = packUnorm4x8(encode_srgb(color)) * 0x9e3779b9u >> 24;
    uvec2 bytes = imageLoad(hashes, pixel).xy;
    uint word = history.sample_index / 4;
    int shift = int(history.sample_index % 4 * 8);
    bool repeats = bitfieldExtract(bytes[word], shift, 8) == hash;
    bytes[word] = bitfieldInsert(bytes[word], hash, shift, 8);
    imageStore(hashes, pixel, uvec4(bytes, 0, 0));
    return history.last_frame == LAST_FRAMES_COMPARABLE ? repeats : history.last_frame == LAST_FRAME_SAME;
}

void main()
{
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(shown);
    if (any(greaterThanEqual(pixel, size)))
        return;
    vec3 color = texelFetch(samples, pixel, 0).rgb;
    // A sample that differs is left out of the sum: it may show something that is only passing.
    bool unchanged = is_unchanged(pixel, color);
    uvec4 sum = unchanged ? imageLoad(sums, pixel) : uvec4(0);
    if (sum.a < AA_SAMPLES && (unchanged || history.last_frame == LAST_FRAME_MISSING))
        sum += uvec4(color * WHITE + 0.5, 1);
    imageStore(sums, pixel, sum);

    Neighbours range = neighbours_of(pixel, size);
    vec3 result = vec3(sum.rgb) / (WHITE * max(sum.a, 1));
    if (sum.a < AA_SAMPLES) {
        bool has_changed = history.last_frame == LAST_FRAMES_COMPARABLE && !unchanged;
        result = mix(blend_with_last(pixel, vec2(size), color, has_changed, range), result, float(sum.a) / AA_SAMPLES);
    }
    imageStore(next_picture, pixel, vec4(result, log_depth(range.nearest)));
    imageStore(shown, pixel, encode_srgb(result));
}
