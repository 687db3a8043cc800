// What many transforms have in common, gathered four floats at a time while they are being copied.
#pragma once

#include <string.h>

#include "lib/scene/transform.h"

typedef float Floats __attribute__((vector_size(16)));
typedef int32_t Masks __attribute__((vector_size(16)));

typedef struct {
    Floats low, high; // of the translations
    Floats squares;   // the most that each column's length has, squared
} TransformRange;

static inline TransformRange transform_range_empty(void)
{
    const Floats zeros = {0};
    return (TransformRange){zeros + INFINITY, zeros - INFINITY, zeros};
}

static inline Floats floats_choose(Masks first, Floats a, Floats b)
{
    return (Floats)((first & (Masks)a) | (~first & (Masks)b));
}

// Returns 1 if it surely keeps handedness, and -1 if it surely mirrors. It is 0 if the transform is
// nearly flat or not finite, which then takes a closer look.
static inline int transform_range_add(TransformRange *range, const Transform *transform)
{
    Floats a, b, c;
    memcpy(&a, transform->rows[0], sizeof a);
    memcpy(&b, transform->rows[1], sizeof b);
    memcpy(&c, transform->rows[2], sizeof c);
    const Floats place = {a[3], b[3], c[3], 0}, squares = a * a + b * b + c * c;
    range->low = floats_choose(place < range->low, place, range->low);
    range->high = floats_choose(place > range->high, place, range->high);
    range->squares = floats_choose(squares > range->squares, squares, range->squares);

    const Floats cross = b * __builtin_shufflevector(c, c, 1, 2, 0, 3) -
                         c * __builtin_shufflevector(b, b, 1, 2, 0, 3);
    const Floats terms = cross * __builtin_shufflevector(a, a, 2, 0, 1, 3);
    const float volume = terms[0] + terms[1] + terms[2];
    // Any NaN or infinity makes this bound one, and the comparison false.
    const float doubt = 1e-8f * squares[0] * squares[1] * squares[2] + 0 * squares[3] + 1e-30f;
    return volume * volume > doubt ? (volume > 0 ? 1 : -1) : 0;
}

static inline Box transform_range_places(const TransformRange *range)
{
    return (Box){v3(range->low[0], range->low[1], range->low[2]),
                 v3(range->high[0], range->high[1], range->high[2])};
}

// No direction is stretched by more.
static inline float transform_range_scale(const TransformRange *range)
{
    return sqrtf(range->squares[0] + range->squares[1] + range->squares[2]);
}
