#include "support/test.h"

#include "base/random.h"
#include "lib/layout/pool.h"

enum { RUNS = 50, LONGEST = 20 };

TEST(runs_never_overlap_and_holes_are_used_again)
{
    Pool pool = {0};
    Run runs[RUNS] = {{0}};
    bool is_taken[2 * RUNS * LONGEST] = {false};
    Random random = {1};
    for (int step = 0; step < 20000; step++) {
        Run *run = &runs[random_below(&random, RUNS)];
        for (uint32_t i = 0; i < run->count; i++)
            is_taken[run->first + i] = false;
        pool_give_back(&pool, *run);
        const uint32_t count = 1 + random_below(&random, LONGEST);
        const uint64_t foretold = pool_peek(&pool, count);
        *run = pool_take(&pool, count);
        assert_int_equal(run->first, foretold);
        assert_in_range(pool.end, run->first + count, LENGTH(is_taken));
        for (uint32_t i = 0; i < count; i++) {
            assert_false(is_taken[run->first + i]);
            is_taken[run->first + i] = true;
        }
    }
    for (int i = 0; i < RUNS; i++)
        pool_give_back(&pool, runs[i]);
    assert_int_equal(pool.end, 0);
    assert_int_equal(count_of(pool.holes), 0);
    pool_free(&pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runs_never_overlap_and_holes_are_used_again)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
