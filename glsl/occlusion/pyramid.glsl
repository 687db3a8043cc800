#include "core/scene.glsl"
#include "shared/occlusion.h"

layout(binding = TEXTURE_PYRAMID) uniform sampler2D pyramid;
#ifdef CASCADES // their receivers lie in one pyramid, each cascade's above the last one's
#include "shadows/receivers_view.glsl"
#define pyramid_view receivers_view(view)
#define PYRAMID_ORIGIN ivec2(0, cascade * uint(view.size.y) >> RECEIVER_TILE_BITS)
#else
layout(std140) uniform PyramidBlock { GpuPyramidView pyramid_view; };
#define PYRAMID_ORIGIN ivec2(0)
#endif

// Interpolation rounds, so a surface may be drawn a little nearer than its nearest vertex.
const float DEPTH_SLACK = 1 + 1.0 / 16384;

// The pixels, both ends included, whose centres a shape may cover, and its nearest depth.
struct ScreenBox {
    ivec2 first, last;
    float nearest;
};

// `low` and `high` are in pixels.
ScreenBox screen_box(vec2 low, vec2 high, float nearest)
{
    vec2 first = clamp(ceil(low - 0.5 - view.snap), vec2(0), view.size);
    vec2 last = clamp(floor(high - 0.5 + view.snap), vec2(-1), view.size - 1);
    return ScreenBox(ivec2(first), ivec2(last), nearest * DEPTH_SLACK);
}

// For is_hidden(), which takes texels of the pyramid's first level.
ScreenBox in_texels(ScreenBox box)
{
    return ScreenBox(PYRAMID_ORIGIN + (box.first >> pyramid_view.shift),
                     PYRAMID_ORIGIN + (box.last >> pyramid_view.shift), box.nearest);
}

bool covers_no_pixel(ScreenBox box)
{
    return any(greaterThan(box.first, box.last));
}

// Projects a box of the object's mesh as it is turned, which is tighter than a sphere around it.
// False if it reaches past the near plane, where projection turns it inside out.
bool project_box(GpuObject object, vec3 center, vec3 extent, mat4 to_clip, vec3 eye,
                 out ScreenBox box)
{
    vec4 middle = to_clip * vec4(place(object, center, eye), 1);
    mat3x4 axes = mat3x4(to_clip) * linear_part(object);
    vec3 low = vec3(3e38), high = vec3(-3e38);
    bool in_front = true;
    for (int i = 0; i < 8; i++) {
        vec4 corner = middle + axes * (extent * (vec3(i & 1, i >> 1 & 1, i >> 2) * 2 - 1));
        in_front = in_front && corner.w > 0 && corner.z < corner.w;
        low = min(low, corner.xyz / corner.w);
        high = max(high, corner.xyz / corner.w);
    }
    box = screen_box((low.xy * 0.5 + 0.5) * view.size, (high.xy * 0.5 + 0.5) * view.size, high.z);
    return in_front;
}
