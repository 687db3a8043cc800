// An invocation per object that is asked about: its fate, its margins, and what hides it.
#include "core/dispatch.glsl"
#include "draw/chosen_batch.glsl"
#include "inspect/fate.glsl"
#include "shared/explain.h"

layout(std430) readonly buffer Asked { uint asked[]; };
layout(std430) writeonly buffer Explanations { GpuExplanation explanations[]; };
layout(location = 0) uniform uint asked_count;

#define UNLIMITED uintBitsToFloat(0x7f800000u)

#ifdef OCCLUSION
layout(binding = TEXTURE_IDENTITIES) uniform usampler2D identities;
layout(location = 1) uniform uint has_identities;

// Along the view's axis.
float distance_at(float depth)
{
    vec4 start = view.to_clip[3], slope = view.to_clip * vec4(view.forward, 0);
    return (start.z - depth * start.w) / (depth * slope.w - slope.z);
}

// Finds the depth at which is_hidden() changes its answer. Floats are in the order of their bits.
float occlusion_margin(ScreenBox box)
{
    ScreenBox moved = in_texels(box);
    moved.nearest = 0;
    if (!is_hidden(moved)) // there is background in the box
        return UNLIMITED;
    uint hidden = 0, seen = floatBitsToUint(1.0);
    while (seen - hidden > 1) {
        uint middle = (hidden + seen) / 2;
        moved.nearest = uintBitsToFloat(middle);
        if (is_hidden(moved))
            hidden = middle;
        else
            seen = middle;
    }
    return distance_at(uintBitsToFloat(seen)) - distance_at(box.nearest);
}

// The object that most of a grid of pixels in the box show.
uint commonest_object(ScreenBox box)
{
    const int SIDE = 8;
    uint shown[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        ivec2 offset = (box.last - box.first + 1) * (2 * ivec2(i % SIDE, i / SIDE) + 1) / (2 * SIDE);
        shown[i] = texelFetch(identities, box.first + offset, 0).x;
    }
    uint winner = NO_OBJECT, most = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        uint votes = 0;
        for (int j = i; j < SIDE * SIDE; j++)
            votes += uint(shown[j] == shown[i]);
        winner = votes > most ? shown[i] : winner;
        most = max(most, votes);
    }
    return winner;
}

void explain_occlusion(GpuObject object, GpuModel model, inout GpuExplanation answer)
{
    ScreenBox box;
    if (answer.fate != FATE_DRAWN && answer.fate != FATE_OCCLUDED ||
        !project_box(object, model.center, model.extent, pyramid_view.to_clip, pyramid_view.eye, box))
        return;
    answer.covers_no_pixel = uint(covers_no_pixel(box));
    if (covers_no_pixel(box))
        return;
    answer.occlusion_margin = occlusion_margin(box);
    if (answer.fate == FATE_OCCLUDED && has_identities != 0)
        answer.hidden_by = commonest_object(box);
}
#endif

void main()
{
    if (invocation_index() >= asked_count)
        return;
    uint index = asked[invocation_index()];
    GpuObject object = objects[index];
    GpuModel model = models[object.model];
    vec3 center = place(object, model.center, view.eye);
    precise float radius = model.radius * object.scale;

    GpuExplanation answer = GpuExplanation(
        place(object, model.center, vec3(0)), radius, index, fate_of(object), chosen_batch(object), 0u,
        UNLIMITED, view.max_distance + radius - length(center), UNLIMITED, 0u, NO_OBJECT,
        object.scale / allowed_error(center, radius), vec2(0));
    for (uint i = 0; i < 6; i++) {
        float margin = exact_dot(view.planes[i].xyz, center) + view.planes[i].w + radius;
        answer.nearest_plane = margin < answer.frustum_margin ? i : answer.nearest_plane;
        answer.frustum_margin = min(answer.frustum_margin, margin);
    }
#ifdef OCCLUSION
    explain_occlusion(object, model, answer);
#endif
    explanations[invocation_index()] = answer;
}
