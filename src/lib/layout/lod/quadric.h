// A weighted sum of squared distances to planes (Garland and Heckbert, "Surface Simplification
// Using Quadric Error Metrics", 1997). In doubles, since the terms nearly cancel.
#pragma once

#include "base/maths.h"

typedef struct {
    double xx, xy, xz, yy, yz, zz, x, y, z, constant;
    double weight;
} Quadric;

static inline Quadric quadric_of_plane(vec3s normal, vec3s point, double weight)
{
    const double x = (double)normal.x, y = (double)normal.y, z = (double)normal.z;
    const double d = -(x * (double)point.x + y * (double)point.y + z * (double)point.z);
    const double wx = weight * x, wy = weight * y, wz = weight * z;
    return (Quadric){wx * x, wx * y, wx * z, wy * y,         wy * z, wz * z,
                     wx * d, wy * d, wz * d, weight * d * d, weight};
}

static inline void quadric_add(Quadric *sum, const Quadric *q, double scale)
{
    sum->xx += scale * q->xx;
    sum->xy += scale * q->xy;
    sum->xz += scale * q->xz;
    sum->yy += scale * q->yy;
    sum->yz += scale * q->yz;
    sum->zz += scale * q->zz;
    sum->x += scale * q->x;
    sum->y += scale * q->y;
    sum->z += scale * q->z;
    sum->constant += scale * q->constant;
    sum->weight += scale * q->weight;
}

static inline float quadric_at(const Quadric *q, vec3s point)
{
    const double x = (double)point.x, y = (double)point.y, z = (double)point.z;
    return (float)fabs(x * (q->xx * x + 2 * (q->xy * y + q->xz * z + q->x)) +
                       y * (q->yy * y + 2 * (q->yz * z + q->y)) + z * (q->zz * z + 2 * q->z) +
                       q->constant);
}

// Where the sum is least. A weak pull towards `near` settles what the planes leave open.
static inline vec3s quadric_minimum(const Quadric *q, vec3s near)
{
    const double pull = 1e-3 * (q->xx + q->yy + q->zz) + 1e-30;
    const double xx = q->xx + pull, yy = q->yy + pull, zz = q->zz + pull;
    const double x = pull * (double)near.x - q->x, y = pull * (double)near.y - q->y,
                 z = pull * (double)near.z - q->z;
    const double a = yy * zz - q->yz * q->yz, b = q->xz * q->yz - q->xy * zz,
                 c = q->xy * q->yz - q->xz * yy, d = xx * zz - q->xz * q->xz,
                 e = q->xy * q->xz - xx * q->yz, f = xx * yy - q->xy * q->xy;
    const double scale = 1 / (xx * a + q->xy * b + q->xz * c);
    return v3((float)(scale * (a * x + b * y + c * z)), (float)(scale * (b * x + d * y + e * z)),
              (float)(scale * (c * x + e * y + f * z)));
}
