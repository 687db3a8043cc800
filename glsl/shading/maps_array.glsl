// Without bindless, the table holds an array and a layer. An array has one sampler, which repeats
// and filters smoothly, so the other modes are done here by moving the coordinate.
layout(binding = TEXTURE_ARRAYS) uniform sampler2DArray arrays[TEXTURE_ARRAY_COUNT];

Footprint apply_sampler(uint flags, vec2 size, Footprint at)
{
    float texels = max(length(at.dx * size), length(at.dy * size));
    if ((flags & MAP_IS_NEAREST) != 0 && texels <= 1)
        at.uv = (floor(at.uv * size) + 0.5) / size;
    if ((flags & MAP_HAS_NO_MIPMAPS) != 0 || texels <= 1) {
        at.dx = at.dy = vec2(0);
        texels = 1;
    }

    // Half a texel of the coarser mipmap in use keeps the opposite edge out of the filter.
    vec2 inset = min(0.5 * exp2(ceil(log2(texels))) / size, 0.5);
    for (int axis = 0; axis < 2; axis++) {
        if ((flags & MAP_MIRRORS_U << axis) != 0)
            at.uv[axis] = 1 - abs(mod(at.uv[axis], 2) - 1);
        if ((flags & (MAP_MIRRORS_U | MAP_CLAMPS_U) << axis) != 0)
            at.uv[axis] = clamp(at.uv[axis], inset[axis], 1 - inset[axis]);
    }
    return at;
}

vec4 sample_map(uint material, int slot, Footprint at)
{
#ifdef SAMPLER_MODES
    at = apply_sampler(materials[material].maps[slot].flags, materials[material].maps[slot].size, at);
#endif
    uint array_and_layer[2] = materials[material].maps[slot].texture;
#ifdef BOUND_PER_CALL
    array_and_layer[0] = slot; // the call has bound the array there
#endif
    vec3 uv = vec3(at.uv, array_and_layer[1]);
    return textureGrad(arrays[array_and_layer[0]], uv, at.dx, at.dy);
}
