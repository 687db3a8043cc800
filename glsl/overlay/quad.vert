// An instance per rounded box or glyph, in pixels from the top left.
layout(location = 0) in vec4 box;   // left, top, width, height
layout(location = 1) in vec4 glyph; // its place in the atlas, or -1; then the corners' radius, and the rim's width
layout(location = 2) in vec4 color;
layout(location = 0) uniform vec2 screen;

out vec2 v_inside;
flat out vec2 v_size;
flat out vec4 v_glyph;
flat out vec4 v_color;

void main()
{
    v_inside = box.zw * vec2(gl_VertexID & 1, gl_VertexID >> 1);
    v_size = box.zw;
    v_glyph = glyph;
    v_color = color;
    gl_Position = vec4(((box.xy + v_inside) / screen * 2 - 1) * vec2(1, -1), 0.5, 1);
}
