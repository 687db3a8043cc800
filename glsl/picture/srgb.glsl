// An image cannot be sRGB, so a shader that stores to one encodes the colour itself.
vec4 encode_srgb(vec3 c)
{
    return vec4(mix(1.055 * pow(c, vec3(1 / 2.4)) - 0.055, 12.92 * c, lessThan(c, vec3(0.0031308))), 1);
}
