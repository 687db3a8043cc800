// An invocation per pixel: tints the selection, which was drawn alone, and draws a line round it.
#include "core/scene.glsl"
#include "inspect/palette.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(rgba8, binding = IMAGE_COLOR) uniform image2D picture;
layout(binding = TEXTURE_DEPTH) uniform sampler2D depths;

// The pixels right of this column and under this row are left alone.
layout(location = 0) uniform uint spared_column;
layout(location = 1) uniform uint spared_row;
layout(location = 2) uniform uint selected;

bool is_selected(ivec2 pixel)
{
    return texelFetch(depths, clamp(pixel, ivec2(0), imageSize(picture) - 1), 0).r > 0;
}

// From 0 to 1: whether the selection crosses a ring round the pixel.
float touches(ivec2 pixel, float radius)
{
    const int TAPS = 12;
    float hits = 0;
    for (int i = 0; i < TAPS; i++) {
        float angle = 6.2831853 * i / TAPS;
        hits += float(is_selected(pixel + ivec2(round(radius * vec2(cos(angle), sin(angle))))));
    }
    return min(0.6 * hits, 1.0);
}

// Four ticks point at an object that is too small for its outline to be seen.
bool is_on_tick(ivec2 pixel, float width)
{
    GpuObject object = objects[selected];
    vec4 clip = view.to_clip * vec4(place(object, models[object.model].center, view.eye), 1);
    float zoom = length(transpose(view.to_clip)[1].xyz) * view.size.y / 2;
    if (clip.w <= 0 || models[object.model].radius * object.scale * zoom / clip.w > 3 * width)
        return false;
    vec2 apart = abs(vec2(pixel) + 0.5 - (clip.xy / clip.w * 0.5 + 0.5) * view.size) / width;
    float along = max(apart.x, apart.y);
    return min(apart.x, apart.y) <= 0.5 && along > 5 && along < 10;
}

void main()
{
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(picture);
    if (any(greaterThanEqual(pixel, size)) || pixel.x >= spared_column && pixel.y < spared_row)
        return;
    float width = max(size.y / 400.0, 2.0);
    float line = is_selected(pixel) ? 0.16 : max(touches(pixel, width), touches(pixel, width / 2));
    float rim = is_selected(pixel) ? 0.0 : 0.6 * touches(pixel, 1.5 * width); // for bright scenes
    line = is_on_tick(pixel, width) ? 1.0 : line;
    if (line + rim > 0)
        imageStore(picture, pixel, vec4(mix(imageLoad(picture, pixel).rgb * (1 - rim), from_hex(SELECTION_COLOR), line), 1));
}
