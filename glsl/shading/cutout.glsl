// The alpha that a cut-out is tested with. A filtered alpha would not do: far away it is the same
// grey everywhere, so a whole leaf passes or fails. Instead each pixel reads one true value of
// alpha, and the share that passes is then right at any distance and for any cutoff.
// The first mipmaps hold such values (layout/materials/coverage.c), which keeps reads in the cache.
#include "shading/material_table.glsl"
#include "shared/cutout.h"

// A bilinear sample of level 0, or one texel of a mipmap.
float alpha_in_level(uint material, vec2 uv, vec2 size, float level)
{
#ifndef BINDLESS
    uv = array_footprint(material, SLOT_BASE_COLOR, Footprint(uv, vec2(0), vec2(0))).uv;
#endif
    vec2 level_size = floor(size / exp2(level));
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
    return vec2(v >> 8) / (1 << 24);
}

// Pixels that fall in step with a regular pattern, such as a fence, would all hit or all miss. So
// the map is cut into cells of about a pixel, and each cell's content is rotated by a hashed
// amount. Within its first repeat the map may be an atlas, whose parts large cells would mix.
vec2 scrambled(Footprint at)
{
    float largest = floor(at.uv) == vec2(0) ? 1 / 32.0 : 1;
    vec2 cell_size = clamp(exp2(round(log2(max(abs(at.dx), abs(at.dy)) + 1e-9))), 1e-6, largest);
    vec2 cell = floor(at.uv / cell_size);
    return (cell + fract(at.uv / cell_size + hash_of_cell(ivec2(cell)))) * cell_size;
}

// Of the material's base colour map.
float cutout_alpha(uint material, Footprint at)
{
#ifdef BINDLESS
    vec2 size = materials[material].maps[SLOT_BASE_COLOR].size;
#else
    vec2 size = layer_size_of(material, SLOT_BASE_COLOR);
#endif
    float x = length(at.dx * size), y = length(at.dy * size);
    float texels = max(max(min(x, y), max(x, y) / MAP_ANISOTROPY), 1); // across the pixel
    float level = floor(log2(texels));

    // A level of under 16 texels a side has too few values to stand for the map.
    float last = clamp(findMSB(int(min(size.x, size.y))) - 4, 0, COVERAGE_MIPMAPS);
    if ((materials[material].maps[SLOT_BASE_COLOR].flags & MAP_HAS_NO_MIPMAPS) != 0)
        last = 0;
    return alpha_in_level(material, level > last ? scrambled(at) : at.uv, size, min(level, last));
}
