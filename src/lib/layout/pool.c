#include "lib/layout/pool.h"

#include "base/memory.h"

static Run *find_hole(const Pool *pool, uint32_t count)
{
    for (uint32_t i = 0; i < count_of(pool->holes); i++)
        if (pool->holes[i].count >= count)
            return &pool->holes[i];
    return NULL;
}

uint64_t pool_peek(const Pool *pool, uint32_t count)
{
    const Run *hole = find_hole(pool, count);
    return hole ? hole->first : pool->end;
}

void pool_expect(Pool *pool, uint32_t runs)
{
    // A hole lies before a run that is out, or before what never comes back.
    reserve_more(pool->holes, (size_t)pool->taken + runs);
    pool->taken += runs;
}

Run pool_take(Pool *pool, uint32_t count)
{
    if (count == 0)
        return (Run){0};
    pool_expect(pool, 1);
    Run *hole = find_hole(pool, count);
    const Run run = {hole ? hole->first : pool->end, count};
    if (!hole)
        pool->end += count;
    else if (hole->count == count)
        arrdel(pool->holes, (size_t)(hole - pool->holes));
    else
        *hole = (Run){hole->first + count, hole->count - count};
    return run;
}

Run pool_append(Pool *pool, uint32_t count)
{
    pool_expect(pool, 1);
    pool->end += count;
    return (Run){pool->end - count, count};
}

uint32_t pool_used(const Pool *pool)
{
    uint32_t used = pool->end;
    for (uint32_t i = 0; i < count_of(pool->holes); i++)
        used -= pool->holes[i].count;
    return used;
}

void pool_give_back(Pool *pool, Run run)
{
    if (run.count == 0)
        return;
    size_t at = 0;
    while (at < arrlenu(pool->holes) && pool->holes[at].first < run.first)
        at++;
    if (at < arrlenu(pool->holes) && pool->holes[at].first == run.first + run.count) {
        run.count += pool->holes[at].count;
        arrdel(pool->holes, at);
    }
    if (at > 0 && pool->holes[at - 1].first + pool->holes[at - 1].count == run.first) {
        at--;
        run = (Run){pool->holes[at].first, pool->holes[at].count + run.count};
        arrdel(pool->holes, at);
    }
    if (run.first + run.count == pool->end) {
        pool->end = run.first;
    } else {
        arrput(pool->holes, run);
        for (size_t i = arrlenu(pool->holes) - 1; i > at; i--)
            pool->holes[i] = pool->holes[i - 1];
        pool->holes[at] = run;
    }
    pool->taken--;
}

void pool_free(Pool *pool)
{
    arrfree(pool->holes);
}
