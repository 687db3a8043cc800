in vec2 v_inside;
flat in vec2 v_size;
flat in vec4 v_glyph;
flat in vec4 v_color;

layout(binding = TEXTURE_GLYPHS) uniform sampler2D atlas;
layout(location = 0) out vec4 color;

// In pixels, negative inside.
float distance_to_box()
{
    float radius = max(v_glyph.z, 0.5);
    vec2 past_corner = max(abs(v_inside - v_size / 2) - (v_size / 2 - radius), 0);
    return length(past_corner) - radius;
}

void main()
{
    color = v_color;
    if (v_glyph.x >= 0) {
        // Blending sRGB values makes light text on a dark ground look thin; the power evens that out.
        color.a *= pow(texelFetch(atlas, ivec2(v_glyph.xy + v_inside), 0).r, 0.75);
    } else {
        float outside = distance_to_box();
        color.rgb += v_glyph.w > 0 ? 0.13 * clamp(outside + v_glyph.w + 0.5, 0, 1) : 0;
        color.a *= clamp(0.5 - outside, 0, 1);
    }
}
