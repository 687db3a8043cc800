// Without bindless, the table holds an array and a layer. An array has one sampler, which repeats
// and filters smoothly, so the other modes are done here by moving the coordinate.
#if defined(BOUND_PER_CALL)
#define ARRAY_UNITS SLOTS_IN_USE
#elif defined(FEW_SAMPLERS)
#define ARRAY_UNITS FEW_TEXTURE_ARRAYS
#else
#define ARRAY_UNITS TEXTURE_ARRAY_COUNT
#endif
layout(binding = TEXTURE_ARRAYS) uniform sampler2DArray arrays[ARRAY_UNITS];

// How far the filter reaches from the coordinate: half a texel of the coarser mipmap in use, and
// the taps of an anisotropic filter.
vec2 filter_reach(Footprint at, vec2 layer_size)
{
    float x = length(at.dx * layer_size), y = length(at.dy * layer_size);
#ifdef SOFTWARE
    return 0.5 * exp2(ceil(log2(max(max(x, y), 1)))) / layer_size;
#else
    float texels = max(max(min(x, y), max(x, y) / MAP_ANISOTROPY), 1);
    vec2 taps = abs(x > y ? at.dx : at.dy) * max(1 - texels / max(max(x, y), 1), 0);
    return 0.5 * (exp2(ceil(log2(texels))) / layer_size + taps);
#endif
}

// `size` is the image's own; its layer may be larger.
Footprint apply_sampler(uint flags, vec2 size, vec2 layer_size, Footprint at)
{
    bool magnified = max(length(at.dx * size), length(at.dy * size)) <= 1;
    if ((flags & MAP_IS_NEAREST) != 0 && magnified)
        at.uv = (floor(at.uv * size) + 0.5) / size;
    if ((flags & MAP_HAS_NO_MIPMAPS) != 0 || magnified)
        at.dx = at.dy = vec2(0);

    vec2 inset = min(filter_reach(at, layer_size), 0.5); // keeps the opposite edge out
    for (int axis = 0; axis < 2; axis++) {
        if ((flags & MAP_MIRRORS_U << axis) != 0)
            at.uv[axis] = 1 - abs(mod(at.uv[axis], 2) - 1);
        if ((flags & (MAP_MIRRORS_U | MAP_CLAMPS_U) << axis) != 0)
            at.uv[axis] = clamp(at.uv[axis], inset[axis], 1 - inset[axis]);
    }
    return at;
}

uint array_of(uint material, int slot)
{
#ifdef BOUND_PER_CALL
    return slot; // the call has bound the array there
#else
    return materials[material].maps[slot].texture[0];
#endif
}

// Not from textureSize(), which Mesa 22's llvmpipe gets wrong for an index that is not constant.
vec2 layer_size_of(uint material, int slot)
{
    uint size = materials[material].maps[slot].layer_size;
    return vec2(size & 0xffffu, size >> 16);
}

Footprint array_footprint(uint material, int slot, Footprint at)
{
#ifdef SAMPLER_MODES
    at = apply_sampler(materials[material].maps[slot].flags, materials[material].maps[slot].size,
                       layer_size_of(material, slot), at);
#endif
    return at;
}

vec4 sample_level(uint array, vec3 at, float level)
{
#if defined(SOFTWARE) && defined(STAGE_comp)
    // Mesa 22's llvmpipe crashes while compiling a compute shader whose index here is not constant.
    // It also runs every branch, so those of arrays that the scene lacks are left out.
#define TRY(i) if (i < ARRAYS_IN_USE && array == i) texel = textureLod(arrays[i % ARRAY_UNITS], at, level);
    vec4 texel = vec4(0);
    TRY(0) TRY(1) TRY(2) TRY(3) TRY(4) TRY(5) TRY(6) TRY(7) TRY(8) TRY(9) TRY(10) TRY(11)
    return texel;
#else
    return textureLod(arrays[array], at, level);
#endif
}

vec4 sample_map(uint material, int slot, Footprint at)
{
    uint layer = materials[material].maps[slot].texture[1];
    at = array_footprint(material, slot, at);
#if defined(SOFTWARE) && defined(STAGE_comp)
    // The same filter as below, since software drivers are given no anisotropy, and far cheaper.
    vec2 size = layer_size_of(material, slot);
    float texels = max(max(length(at.dx * size), length(at.dy * size)), 0.5);
    return sample_level(array_of(material, slot), vec3(at.uv, layer), log2(texels));
#else
    return textureGrad(arrays[array_of(material, slot)], vec3(at.uv, layer), at.dx, at.dy);
#endif
}
