// Hillis and Steele, "Data parallel algorithms", 1986. Include it after the work group's size.
shared uint partial_sums[gl_WorkGroupSize.x];

// The sum of the values of all invocations before this one in the work group, and in `total` the
// sum of all. Every invocation must call it, and may call it again straight away.
uint prefix_sum(uint value, out uint total)
{
    uint self = gl_LocalInvocationIndex, sum = value;
    for (uint reach = 1; reach < gl_WorkGroupSize.x; reach *= 2) {
        partial_sums[self] = sum; // of the `reach` values that end with this one
        barrier();
        if (self >= reach)
            sum += partial_sums[self - reach];
        barrier(); // all have read before any writes again
    }
    partial_sums[self] = sum;
    barrier();
    total = partial_sums[gl_WorkGroupSize.x - 1];
    barrier();
    return sum - value;
}
