// An affine transform as the top three rows of its matrix: the form that the GPU stores.
#pragma once

#include <stdint.h>

#include "base/maths.h"

typedef struct {
    float rows[3][4];
} Transform;

enum { PLACEMENT_TRANSLATION, PLACEMENT_ROTATION, PLACEMENT_SCALE, PLACEMENT_PARTS };

// A transform in parts. The rotation is a quaternion.
typedef struct {
    float of[PLACEMENT_PARTS][4];
} Placement;

#define PLACEMENT_NEUTRAL ((Placement){{{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}})

static inline uint32_t placement_width(int part)
{
    return part == PLACEMENT_ROTATION ? 4 : 3;
}

Transform placement_transform(const Placement *placement);

Transform transform_identity(void);
Transform transform_from_matrix(mat4s matrix);
Transform transform_upright(vec3s position, float yaw_radians, vec3s scale); // turned about +Y

Transform transform_multiply(const Transform *outer, const Transform *inner);

vec3s transform_direction(const Transform *transform, vec3s direction);
vec3s transform_point(const Transform *transform, vec3s point);
vec3s transform_normal(const Transform *transform, vec3s normal); // of unit length, or zero
Box transform_box(const Transform *transform, Box box);

bool transform_is_finite(const Transform *transform);
bool transform_mirrors(const Transform *transform);

// No direction is stretched by more than this, shear included. Exact without shear.
float transform_largest_scale(const Transform *transform);
