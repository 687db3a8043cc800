// Transforms in double precision. A float's steps are half a metre on the Earth's surface.
#pragma once

#include "lib/scene/transform.h"

typedef struct {
    double rows[3][4];
} PreciseTransform;

PreciseTransform precise_from(const Transform *transform);
PreciseTransform precise_multiply(const PreciseTransform *outer, const PreciseTransform *inner);

// Rounded to floats, once `origin` is taken from its translation. That may be NULL, for zero.
Transform precise_rounded(const PreciseTransform *transform, const double origin[3]);
