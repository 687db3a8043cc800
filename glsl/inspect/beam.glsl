// Part of finish.comp. Shows the frozen frustum as a beam of light, and where it cuts the scene.
#include "inspect/frozen.glsl"

// How much of the first `span` of a ray is inside the frustum, weighted towards the apex.
float light_along(vec3 start, vec3 ray, float span)
{
    float enter = 0, leave = span;
    for (int i = 0; i < 5; i++) { // the far plane may be infinitely far
        float height = dot(frozen.planes[i], vec4(start, 1)), climb = dot(frozen.planes[i].xyz, ray);
        if (climb > 0)
            enter = max(enter, -height / climb);
        else
            leave = min(leave, height / max(-climb, 1e-12));
    }
    // The integral of 1 / distance^2, from the point of the ray that is nearest the apex.
    float nearest = dot(frozen.eye - start, ray);
    float miss = distance(start + ray * nearest, frozen.eye) / frozen.reach + 0.03;
    vec2 angles = atan((vec2(enter, leave) - nearest) / frozen.reach / miss);
    return max(angles.y - angles.x, 0) / miss;
}

// Negative outside.
float depth_in_volume(vec3 position)
{
    float inside = frozen.draw_distance - distance(position, frozen.eye);
    for (int i = 0; i < 6; i++)
        inside = min(inside, dot(frozen.planes[i], vec4(position, 1)));
    return inside;
}

vec3 with_beam(ivec2 pixel, vec3 color)
{
    float depth = depth_at(pixel);
    vec3 start = position_at(pixel, 1), end = position_at(pixel, depth > 0 ? depth : 0.01);
    float light = light_along(start, normalize(end - start), depth > 0 ? distance(start, end) : 1e30);
    float outside = smoothstep(0, 0.1 * frozen.reach, length(frozen.eye)); // from the apex all would be fog
    color += (1 - color) * vec3(0.3, 0.42, 0.65) * (1 - exp(-0.06 * light)) * outside;
    if (depth == 0)
        return color;
    float pixel_size = distance(end, position_at(pixel + vec2(0, 1), depth));
    float off_edge = abs(depth_in_volume(end)) / pixel_size / max(view.size.y / 720, 1);
    return mix(color, from_hex(FRUSTUM_COLOR), 0.8 * (1 - smoothstep(0.4, 1.5, off_edge)) * outside);
}
