// For vertex shaders that draw smooth lines, as six vertices each. Core GL's own are a pixel wide.
#include "core/scene.glsl"
#include "inspect/palette.glsl"

out vec4 v_color;
noperspective out vec2 v_across; // in pixels: from the middle of the line, and its half width

// The ends are relative to the eye. The width is in pixels of a picture 720 high.
void emit_line(vec3 from, vec3 to, vec4 from_color, vec4 to_color, float width)
{
    vec4 ends[2] = {view.to_clip * vec4(from, 1), view.to_clip * vec4(to, 1)};
    vec2 past_near = vec2(ends[0].w - ends[0].z, ends[1].w - ends[1].z);
    int corner = gl_VertexID % 6, end = corner & 1;
    float side = corner < 2 || corner == 3 ? -1 : 1;

    // Behind the near plane projection turns a line round, so it is cut there first.
    vec4 cut = mix(ends[0], ends[1], past_near.x / (past_near.x - past_near.y));
    for (int i = 0; i < 2; i++)
        ends[i] = past_near[i] < 0 ? cut : ends[i];
    vec2 along = (ends[1].xy / ends[1].w - ends[0].xy / ends[0].w) * view.size;
    float half_width = 0.5 * width * max(view.size.y / 720, 1);

    v_color = end == 0 ? from_color : to_color;
    v_across = vec2(side * (half_width + 0.5), half_width);
    gl_Position = ends[end];
    gl_Position.xy += normalize(vec2(-along.y, along.x)) * v_across.x * 2 / view.size * gl_Position.w;
    gl_Position.z *= 1.004; // in front of a surface that it lies on
    if (max(past_near.x, past_near.y) < 0 || along == vec2(0) || from_color.a + to_color.a == 0)
        gl_Position = vec4(2, 2, 2, 1);
}
