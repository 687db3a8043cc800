// With reversed Z the farthest depth is the smallest.

// The depth that `texel` of the next level stands for: the farthest of the 2 x 2 under it in
// that level of `source`. Only `size` texels are in use there, and it may be odd: read none past it.
float reduce(sampler2D source, int level, ivec2 size, ivec2 texel)
{
    float depth = 1e9;
    for (int y = 2 * texel.y; y < min(2 * texel.y + 2, size.y); y++)
        for (int x = 2 * texel.x; x < min(2 * texel.x + 2, size.x); x++)
            depth = min(depth, texelFetch(source, ivec2(x, y), level).x);
    return depth;
}
