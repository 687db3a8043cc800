// cglm's struct API (vec3s, glms_*), whose values can be const and returned.
#pragma once

#define CGLM_USE_ANONYMOUS_STRUCT 1
#include <cglm/struct.h>

static inline vec3s v3(float x, float y, float z)
{
    return (vec3s){{x, y, z}};
}

// a + b * scale
static inline vec3s v3_along(vec3s a, vec3s b, float scale)
{
    return glms_vec3_add(a, glms_vec3_scale(b, scale));
}

typedef struct {
    vec3s low, high;
} Box;

static inline Box box_empty(void)
{
    return (Box){v3(INFINITY, INFINITY, INFINITY), v3(-INFINITY, -INFINITY, -INFINITY)};
}

static inline bool box_is_empty(Box box)
{
    return box.low.x > box.high.x;
}

static inline Box box_union(Box a, Box b)
{
    return (Box){glms_vec3_minv(a.low, b.low), glms_vec3_maxv(a.high, b.high)};
}

static inline Box box_with(Box box, vec3s point)
{
    return box_union(box, (Box){point, point});
}

static inline vec3s box_center(Box box)
{
    return v3_along(glms_vec3_scale(box.low, 0.5f), box.high, 0.5f);
}

// From the centre to the high corner.
static inline vec3s box_extent(Box box)
{
    return v3_along(glms_vec3_scale(box.high, 0.5f), box.low, -0.5f);
}

// For qsort.
static inline int compare_floats(const void *first, const void *second)
{
    const float a = *(const float *)first, b = *(const float *)second;
    return (a > b) - (a < b);
}

static inline float linear_from_srgb(float value)
{
    return value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
}

static inline float srgb_from_linear(float value)
{
    return value < 0.0031308f ? 12.92f * value : 1.055f * powf(value, 1 / 2.4f) - 0.055f;
}
