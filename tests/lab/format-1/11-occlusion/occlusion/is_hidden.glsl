#include "occlusion/pyramid.glsl"

// True only if every pixel from box.first to box.last holds something nearer, so greater, than
// box.nearest. The box is not empty. Pixel p lies under texel p >> level of `pyramid`.
bool is_hidden(ScreenBox box)
{
    // The usual test: four texels.
    vec2 size = vec2(box.last - box.first + 1);
    int level = int(ceil(log2(max(size.x, size.y))));
    if (level >= textureQueryLevels(pyramid))
        return false;
    ivec2 a = box.first >> level, b = box.last >> level;
    float low = min(texelFetch(pyramid, a, level).r, texelFetch(pyramid, ivec2(b.x, a.y), level).r);
    float high = min(texelFetch(pyramid, ivec2(a.x, b.y), level).r, texelFetch(pyramid, b, level).r);
    return box.nearest < min(low, high);
}
