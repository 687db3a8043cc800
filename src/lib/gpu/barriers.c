#include "lib/gpu/barriers.h"

static void need_if_later(Barriers *barriers, uint64_t pass, GLbitfield bit)
{
    if (pass > barriers->issued[__builtin_ctz(bit)])
        barriers->needed |= bit;
}

void barriers_before_use(Barriers *barriers, const Usage *usage, GLbitfield bit)
{
    need_if_later(barriers, usage->written, bit);
}

void barriers_before_store(Barriers *barriers, const Usage *usage, GLbitfield bit)
{
    need_if_later(barriers, usage->used, bit);
}

void barriers_issue(Barriers *barriers)
{
    if (barriers->needed)
        glMemoryBarrier(barriers->needed);
    for (; barriers->needed; barriers->needed &= barriers->needed - 1)
        barriers->issued[__builtin_ctz(barriers->needed)] = barriers->passes;
}
