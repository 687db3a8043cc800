// Gathers one outcome from each invocation of the work group into bit masks.
const uint DROPPED = 0, KEPT = 1, HELD = 2, RASTERISED = 3, PACKED = 4, MAY_BE_LOOSE = 5, OUTCOMES = 6;

shared uint votes[OUTCOMES][2];

// Every invocation must call this, once.
void vote(uint outcome)
{
    uint lane = gl_LocalInvocationIndex;
    if (lane < 2 * OUTCOMES)
        votes[lane / 2][lane % 2] = 0;
    barrier();
    if (outcome != DROPPED)
        atomicOr(votes[outcome][lane / 32], 1u << lane % 32);
    barrier();
}
