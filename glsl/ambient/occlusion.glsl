// Each texel holds the share of the ambient light that reaches a pixel, and that pixel's depth.
layout(binding = TEXTURE_AMBIENT) uniform sampler2D open_and_depth;

vec2 texel_at(ivec2 texel)
{
    return texelFetch(open_and_depth, clamp(texel, ivec2(0), textureSize(open_and_depth, 0) - 1), 0).rg;
}

// A texel's share, and 1, both times a weight that falls as its depth parts from `depth`.
vec2 weighed_texel(ivec2 texel, float depth)
{
    vec2 found = texel_at(texel);
    float apart = min(abs(found.y - depth) / depth, 100) / 0.03;
    return vec2(found.x, 1) / (1 + apart * apart);
}

// From 0, where all is hidden, to 1 in the open.
float ambient_share(ivec2 pixel, float depth)
{
    vec2 sum = vec2(0);
    for (int i = 0; i < 4; i++)
        sum += weighed_texel((pixel + ivec2(i & 1, i >> 1)) / 2, depth);
    return sum.x / sum.y;
}
