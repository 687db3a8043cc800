// One invocation: the object at a pixel.
#include "shared/explain.h"

layout(local_size_x = 1) in;
layout(binding = TEXTURE_DEPTH) uniform sampler2D depths;
layout(binding = TEXTURE_IDENTITIES) uniform usampler2D identities;
layout(std430) writeonly buffer Picked { uint picked; };
layout(location = 0) uniform uint column;
layout(location = 1) uniform uint row;

void main()
{
    ivec2 pixel = ivec2(column, row);
    picked = texelFetch(depths, pixel, 0).r > 0 ? texelFetch(identities, pixel, 0).x : NO_OBJECT;
}
