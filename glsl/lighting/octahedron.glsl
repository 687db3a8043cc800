// A layer of the environment is the sphere of directions, unfolded as an octahedron with +Y in the
// middle. The centres of its outer texels lie on the folds, so that filtering leaves no seam.
#include "shading/sky.glsl"

uint layer_size(uint layer)
{
    return max(lighting.environment_size >> layer, uint(ENVIRONMENT_LEAST_SIZE));
}

vec2 fold(vec2 point)
{
    return (1 - abs(point.yx)) * mix(vec2(1), vec2(-1), lessThan(point, vec2(0)));
}

// Into the unit square, and back.
vec2 square_point(vec3 ray)
{
    vec2 point = ray.xz / dot(abs(ray), vec3(1));
    return 0.5 + 0.5 * (ray.y < 0 ? fold(point) : point);
}

vec3 square_ray(vec2 point)
{
    point = 2 * point - 1;
    float y = 1 - abs(point.x) - abs(point.y);
    return normalize(vec3(y < 0 ? fold(point) : point, y).xzy);
}
