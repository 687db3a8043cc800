// The table holds each texture's 64-bit handle, which stands for its sampler state too:
// materials[material].maps[slot].texture, low word first. Compute shaders call this as well.
vec4 sample_map(uint material, int slot, Footprint at)
{
    GpuMap map = materials[material].maps[slot];
    return textureGrad(sampler2D(uvec2(map.texture[0], map.texture[1])), at.uv, at.dx, at.dy);
}
