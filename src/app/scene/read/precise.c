#include "app/scene/read/precise.h"

#include <float.h>

PreciseTransform precise_from(const Transform *transform)
{
    PreciseTransform precise;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            precise.rows[row][column] = (double)transform->rows[row][column];
    return precise;
}

PreciseTransform precise_multiply(const PreciseTransform *outer, const PreciseTransform *inner)
{
    PreciseTransform product = {0};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++)
            for (int k = 0; k < 3; k++)
                product.rows[row][column] += outer->rows[row][k] * inner->rows[k][column];
        product.rows[row][3] += outer->rows[row][3];
    }
    return product;
}

Transform precise_rounded(const PreciseTransform *transform, const double origin[3])
{
    Transform rounded;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++) {
            const double value =
                transform->rows[row][column] - (origin && column == 3 ? origin[row] : 0);
            rounded.rows[row][column] = fabs(value) <= (double)FLT_MAX ? (float)value : INFINITY;
        }
    return rounded;
}
