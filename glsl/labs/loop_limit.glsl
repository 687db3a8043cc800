// Each loop of a student's shader calls lab_may_loop() in its condition. See loop_limit.h.
layout(binding = 1, offset = 0) uniform atomic_uint lab_stopped_loops;

uint lab_iterations = 0u;

bool lab_may_loop()
{
    // Well under the 65,535 iterations after which llvmpipe ends all loops by itself.
    const uint MOST_ITERATIONS = 20000u;
    // Once one invocation has been stopped, the others need not run so long.
    if (++lab_iterations == 256u && atomicCounter(lab_stopped_loops) > 0u)
        lab_iterations = MOST_ITERATIONS;
    if (lab_iterations == MOST_ITERATIONS)
        atomicCounterIncrement(lab_stopped_loops);
    return lab_iterations < MOST_ITERATIONS;
}
