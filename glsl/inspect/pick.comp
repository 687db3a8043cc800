// One invocation: keeps the object at a pixel of a visibility buffer, if it is the nearest so far.
layout(local_size_x = 1) in;
layout(binding = TEXTURE_DEPTH) uniform sampler2D depths;
layout(binding = TEXTURE_IDENTITIES) uniform usampler2D identities;
layout(std430) buffer Picked { uint picked; float picked_depth; };
layout(location = 0) uniform uint column;
layout(location = 1) uniform uint row;

void main()
{
    ivec2 pixel = ivec2(column, row);
    float depth = texelFetch(depths, pixel, 0).r;
    if (depth > picked_depth) {
        picked = texelFetch(identities, pixel, 0).x;
        picked_depth = depth;
    }
}
