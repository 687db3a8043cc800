// Copies a pixel of the finished picture, and its depth in the convention that the caller uses.
#include "picture/srgb.glsl"

layout(binding = TEXTURE_DEPTH) uniform sampler2D depths;
layout(binding = TEXTURE_IDENTITIES) uniform sampler2D picture;
layout(location = 0) uniform uint left;
layout(location = 1) uniform uint bottom;
layout(location = 2) uniform uint reversed;

layout(location = 0) out vec4 color;

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy) - ivec2(left, bottom);
    // The fetch decodes sRGB, and the framebuffer may have no way to encode it.
    color = encode_srgb(texelFetch(picture, pixel, 0).rgb);
    float depth = texelFetch(depths, pixel, 0).r;
    gl_FragDepth = reversed != 0 ? depth : 1 - depth;
}
