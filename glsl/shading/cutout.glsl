// The alpha that a cut-out is tested with. A filtered alpha would not do: far away it is the same
// grey everywhere, so a whole leaf passes or fails. Instead each pixel reads one true value of
// alpha, and the share that passes is then right at any distance and for any cutoff.
// The first mipmaps hold such values (layout/materials/coverage.c), which keeps reads in the cache.
#include "shading/material_table.glsl"
#include "shared/cutout.h"

// This runs for every fragment of every leaf, and GPUs take logarithms and powers at a fraction of
// their speed. These two work on a float's bits instead.
int floor_log2(float x)
{
    return (floatBitsToInt(x) >> 23) - 127;
}

float power_of_two(int exponent)
{
    return intBitsToFloat(exponent + 127 << 23);
}

// A bilinear sample of level 0, or one texel of a mipmap.
float alpha_in_level(uint material, vec2 uv, vec2 size, int level)
{
#ifndef BINDLESS
    uv = array_footprint(material, SLOT_BASE_COLOR, Footprint(uv, vec2(0), vec2(0))).uv;
#endif
    vec2 level_size = floor(size * power_of_two(-level));
    if (level > 0)
        uv = (floor(uv * level_size) + 0.5) / level_size;

    uint where[2] = materials[material].maps[SLOT_BASE_COLOR].texture;
#if defined(BINDLESS) && defined(BOUND_PER_CALL)
    return textureLod(bound_maps[SLOT_BASE_COLOR], uv, level).a;
#elif defined(BINDLESS)
    return textureLod(sampler2D(uvec2(where[0], where[1])), uv, level).a;
#else
    return sample_level(array_of(material, SLOT_BASE_COLOR), vec3(uv, where[1]), level).a;
#endif
}

// Two numbers from 0 to 1 (Jarzynski and Olano's pcg2d, 2020).
vec2 hash_of_cell(ivec2 cell)
{
    uvec2 v = uvec2(cell) * 1664525u + 1013904223u;
    for (int i = 0; i < 2; i++) {
        v.x += v.y * 1664525u;
        v.y += v.x * 1664525u;
        v ^= v >> 16;
    }
    return uintBitsToFloat(v >> 9 | floatBitsToUint(1.0)) - 1;
}

// Pixels that fall in step with a regular pattern, such as a fence, would all hit or all miss. So
// the map is cut into cells of about a pixel, and each cell's content is rotated by a hashed
// amount. Within its first repeat the map may be an atlas, whose parts large cells would mix.
vec2 scrambled(Footprint at)
{
    bool in_first_repeat = min(at.uv.x, at.uv.y) >= 0 && max(at.uv.x, at.uv.y) < 1;
    vec2 reach = max(abs(at.dx), abs(at.dy)) * sqrt(2.0); // to the nearest power of two
    ivec2 bits = clamp(ivec2(floor_log2(reach.x), floor_log2(reach.y)), -20, in_first_repeat ? -5 : 0);
    vec2 in_cells = at.uv * vec2(power_of_two(-bits.x), power_of_two(-bits.y));
    vec2 cell = floor(in_cells);
    return (cell + fract(in_cells + hash_of_cell(ivec2(cell)))) * vec2(power_of_two(bits.x), power_of_two(bits.y));
}

// Of the material's base colour map.
float cutout_alpha(uint material, Footprint at)
{
#ifdef BINDLESS
    vec2 size = materials[material].maps[SLOT_BASE_COLOR].size;
#else
    vec2 size = layer_size_of(material, SLOT_BASE_COLOR);
#endif
    // The square of the number of texels across the pixel.
    float x = dot(at.dx * size, at.dx * size), y = dot(at.dy * size, at.dy * size);
    int level = floor_log2(max(max(min(x, y), max(x, y) / (MAP_ANISOTROPY * MAP_ANISOTROPY)), 1.0)) / 2;

    // A level of under 16 texels a side has too few values to stand for the map.
    int last = clamp(floor_log2(min(size.x, size.y)) - 4, 0, COVERAGE_MIPMAPS);
    if ((materials[material].maps[SLOT_BASE_COLOR].flags & MAP_HAS_NO_MIPMAPS) != 0)
        last = 0;
    return alpha_in_level(material, level > last ? scrambled(at) : at.uv, size, min(level, last));
}
