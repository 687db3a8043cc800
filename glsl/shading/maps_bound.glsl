// The per-batch method binds a material's textures before each call, a unit for each slot.
layout(binding = TEXTURE_ARRAYS) uniform sampler2D bound_maps[SLOTS_IN_USE];

vec4 sample_map(uint material, int slot, Footprint at)
{
    return texture(bound_maps[slot], at.uv);
}
