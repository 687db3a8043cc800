// With reversed Z the farthest depth is the smallest.

// The depth that `texel` of the next level stands for: the farthest of the 2 x 2 under it in
// that level of `source`. Only `size` texels are in use there, and it may be odd: read no more.
float reduce(sampler2D source, int level, ivec2 size, ivec2 texel)
{
    float farthest = 1;
    for (int i = 0; i < 4; i++) {
        ivec2 below = min(texel * 2 + ivec2(i & 1, i >> 1), size - 1);
        farthest = min(farthest, texelFetch(source, below, level).r);
    }
    return farthest;
}
