// Hillis and Steele, "Data parallel algorithms", 1986. Include it after the work group's size.
shared uint partial_sums[gl_WorkGroupSize.x];

// The sum of the values of all invocations before this one in the work group, and in `total` the
// sum of all. Every invocation must call it, and may call it again straight away.
uint prefix_sum(uint value, out uint total)
{
    // Blelloch's: up the tree, then down.
    const uint size = gl_WorkGroupSize.x;
    uint me = gl_LocalInvocationIndex;
    partial_sums[me] = value;
    for (uint step = 1; step < size; step <<= 1) {
        barrier();
        if ((me + 1) % (2 * step) == 0)
            partial_sums[me] += partial_sums[me - step];
    }
    for (uint step = size / 4; step > 0; step >>= 1) {
        barrier();
        if ((me + 1) % (2 * step) == step && me > step)
            partial_sums[me] += partial_sums[me - step];
    }
    barrier();
    total = partial_sums[size - 1];
    uint before = me == 0 ? 0 : partial_sums[me - 1];
    barrier();
    return before;
}
