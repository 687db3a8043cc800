#define CASE TexelCase
#include "labs/probe.glsl"
#include "occlusion/reduce.glsl"

layout(binding = TEXTURE_DEPTH) uniform sampler2D depths;

void probe_run(inout TexelCase it)
{
    ivec2 size = ivec2(it.size[0], it.size[1]), texel = ivec2(it.texel[0], it.texel[1]);
    it.depth = reduce(depths, it.level, size, texel);
}
