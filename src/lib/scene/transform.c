#include "lib/scene/transform.h"

#include <float.h>

// Without cglm's 4x4 steps and square root: this runs for each of millions of
// instances. The rotation need not be of unit length, and a zero one turns nothing.
Transform placement_transform(const Placement *placement)
{
    const float *t = placement->of[PLACEMENT_TRANSLATION], *s = placement->of[PLACEMENT_SCALE];
    const float *rotation = placement->of[PLACEMENT_ROTATION];
    const float x = rotation[0], y = rotation[1], z = rotation[2], w = rotation[3];
    const float length_squared = x * x + y * y + z * z + w * w;
    const float k = length_squared < FLT_MIN ? 0 : 2 / length_squared;
    return (Transform){{
        {s[0] * (1 - k * (y * y + z * z)), s[1] * (k * (x * y - z * w)),
         s[2] * (k * (x * z + y * w)), t[0]},
        {s[0] * (k * (x * y + z * w)), s[1] * (1 - k * (x * x + z * z)),
         s[2] * (k * (y * z - x * w)), t[1]},
        {s[0] * (k * (x * z - y * w)), s[1] * (k * (y * z + x * w)),
         s[2] * (1 - k * (x * x + y * y)), t[2]},
    }};
}

Transform transform_identity(void)
{
    return (Transform){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
}

Transform transform_from_matrix(mat4s matrix)
{
    Transform transform;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            transform.rows[row][column] = matrix.raw[column][row];
    return transform;
}

Transform transform_upright(vec3s position, float yaw_radians, vec3s scale)
{
    const float c = cosf(yaw_radians), s = sinf(yaw_radians);
    return (Transform){{{c * scale.x, 0, s * scale.z, position.x},
                        {0, scale.y, 0, position.y},
                        {-s * scale.x, 0, c * scale.z, position.z}}};
}

Transform transform_multiply(const Transform *outer, const Transform *inner)
{
    Transform product;
    for (int row = 0; row < 3; row++) {
        const float *a = outer->rows[row];
        for (int column = 0; column < 4; column++)
            product.rows[row][column] = a[0] * inner->rows[0][column] +
                                        a[1] * inner->rows[1][column] +
                                        a[2] * inner->rows[2][column];
        product.rows[row][3] += a[3];
    }
    return product;
}

static vec3s row_of(const Transform *transform, int row)
{
    return v3(transform->rows[row][0], transform->rows[row][1], transform->rows[row][2]);
}

static vec3s column_of(const Transform *transform, int column)
{
    return v3(transform->rows[0][column], transform->rows[1][column], transform->rows[2][column]);
}

vec3s transform_direction(const Transform *transform, vec3s direction)
{
    return v3(glms_vec3_dot(row_of(transform, 0), direction),
              glms_vec3_dot(row_of(transform, 1), direction),
              glms_vec3_dot(row_of(transform, 2), direction));
}

vec3s transform_point(const Transform *transform, vec3s point)
{
    return glms_vec3_add(transform_direction(transform, point), column_of(transform, 3));
}

// By the inverse transpose, whose rows are these cross products over the determinant.
vec3s transform_normal(const Transform *transform, vec3s normal)
{
    vec3s turned;
    for (int row = 0; row < 3; row++)
        turned.raw[row] = glms_vec3_dot(
            glms_vec3_cross(row_of(transform, (row + 1) % 3), row_of(transform, (row + 2) % 3)),
            normal);
    const float length = glms_vec3_norm(turned);
    return length > 0 ? glms_vec3_divs(turned, transform_mirrors(transform) ? -length : length)
                      : turned;
}

Box transform_box(const Transform *transform, Box box)
{
    const vec3s center = transform_point(transform, box_center(box));
    vec3s extent;
    for (int row = 0; row < 3; row++)
        extent.raw[row] = glms_vec3_dot(glms_vec3_abs(row_of(transform, row)), box_extent(box));
    return (Box){glms_vec3_sub(center, extent), glms_vec3_add(center, extent)};
}

bool transform_is_finite(const Transform *transform)
{
    bool finite = true;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            finite &= isfinite(transform->rows[row][column]) != 0;
    return finite;
}

// In doubles, since a product of small scales underflows a float.
static double product(const Transform *transform, int x, int y, int z)
{
    return (double)transform->rows[0][x] * (double)transform->rows[1][y] *
           (double)transform->rows[2][z];
}

bool transform_mirrors(const Transform *transform)
{
    return product(transform, 0, 1, 2) + product(transform, 1, 2, 0) + product(transform, 2, 0, 1) <
           product(transform, 2, 1, 0) + product(transform, 1, 0, 2) + product(transform, 0, 2, 1);
}

// The square of the largest stretch is the largest eigenvalue of the columns' dot products, and
// no eigenvalue exceeds the largest absolute row sum (Gershgorin).
float transform_largest_scale(const Transform *transform)
{
    double largest = 0;
    for (int i = 0; i < 3; i++) {
        double sum = 0;
        for (int j = 0; j < 3; j++) {
            double dot = 0;
            for (int row = 0; row < 3; row++)
                dot += (double)transform->rows[row][i] * (double)transform->rows[row][j];
            sum += fabs(dot);
        }
        largest = sum > largest ? sum : largest;
    }
    return (float)sqrt(largest);
}
