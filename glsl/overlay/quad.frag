in vec2 v_inside;
flat in vec2 v_size;
flat in vec4 v_glyph;
flat in vec4 v_color;

layout(binding = TEXTURE_GLYPHS) uniform sampler2D atlas;
layout(location = 0) out vec4 color;

float coverage()
{
    // Blending sRGB values makes light text on a dark ground look thin; the power evens that out.
    if (v_glyph.x >= 0)
        return pow(texelFetch(atlas, ivec2(v_glyph.xy + v_inside), 0).r, 0.75);
    float radius = max(v_glyph.z, 0.5);
    vec2 past_corner = max(abs(v_inside - v_size / 2) - (v_size / 2 - radius), 0);
    return clamp(radius + 0.5 - length(past_corner), 0, 1);
}

void main()
{
    color = vec4(v_color.rgb, v_color.a * coverage());
}
