// Evenly spread samples, for integrals over directions.
const float PI = 3.14159265;

// Hammersley's points in the unit square.
vec2 sample_point(uint index, uint count)
{
    return vec2((index + 0.5) / count, bitfieldReverse(index) * exp2(-32.0));
}

// On the unit sphere, at a height and a share of a turn about the z axis.
vec3 on_sphere(float z, float turn)
{
    return vec3(sqrt(max(1 - z * z, 0)) * vec2(cos(2 * PI * turn), sin(2 * PI * turn)), z);
}
