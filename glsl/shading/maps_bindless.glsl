// The table holds each texture's 64-bit handle, which stands for its sampler state too:
// materials[material].maps[slot].texture, low word first. Compute shaders call this as well.
vec4 sample_map(uint material, int slot, Footprint at)
{
    uint handle[2] = materials[material].maps[slot].texture;
    sampler2D map = sampler2D(uvec2(handle[0], handle[1]));
#ifdef STAGE_frag
    return texture(map, at.uv); // the same footprint, at a fraction of textureGrad's cost
#else
    return textureGrad(map, at.uv, at.dx, at.dy);
#endif
}
