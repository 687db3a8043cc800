// The numbers that a prefix sum is taken of, in place.
layout(std430) buffer Sums { uint sums[]; };
