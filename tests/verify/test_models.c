// `verify` on each public model. It takes minutes, so it runs only with $ONEDRAW_VERIFY_MODELS set.
#include "support/cli.h"

#include "support/manifest.h"

TEST(every_public_model_passes_verify)
{
    skip_unless(getenv("ONEDRAW_VERIFY_MODELS"), "opt-in");
    ManifestRow *rows = manifest_read();
    for (uint32_t i = 0; i < count_of(rows); i++) {
        const Finished *run =
            onedraw("verify", rows[i].path, "--size", "320x180", "--cameras", "25");
        if (run->status != (rows[i].rejected ? 1 : 0))
            stop_test("%s: exit %d: %s", rows[i].path, run->status, run->errors);
    }
    assert_true(count_of(rows) > 0);
    manifest_free(rows);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_public_model_passes_verify),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
