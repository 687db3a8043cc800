#include "shared/inspect.h"

const uint FATE_PALETTE[] = {FATE_COLORS}, LOD_PALETTE[] = {LOD_COLORS}, HEAT_PALETTE[] = {HEAT_COLORS};

// These views write sRGB as it is, so that a legend's colours are the picture's.
vec3 from_hex(uint color)
{
    return unpackUnorm4x8(color).bgr;
}

// From 0 to 1.
vec3 heat(float amount)
{
    float place = clamp(amount, 0, 1) * (HEAT_PALETTE.length() - 1);
    return mix(from_hex(HEAT_PALETTE[int(place)]), from_hex(HEAT_PALETTE[int(ceil(place))]), fract(place));
}

// Steps of the golden ratio round the colour wheel keep neighbouring numbers far apart.
vec3 distinct_color(uint number)
{
    float hue = (number * 0x9e3779b9u) / 4294967296.0;
    return 0.64 + (0.36 - 0.08 * (number % 3)) * cos(6.2831853 * (hue + vec3(0, 1, 2) / 3));
}
