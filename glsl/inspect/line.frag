in vec4 v_color;
noperspective in vec2 v_across;

layout(location = 0) out vec4 color;

void main()
{
    float coverage = clamp(v_across.y + 0.5 - abs(v_across.x), 0, 1);
    color = vec4(v_color.rgb, v_color.a * coverage);
}
