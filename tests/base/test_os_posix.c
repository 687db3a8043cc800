#include "support/test.h"

#include <sys/stat.h>

#include "base/os.h"

TEST(a_replaced_file_keeps_its_permissions)
{
    const char *path = scratch_file("shared", "old", 3);
    assert_int_equal(chmod(path, 0664), 0);
    const mode_t usual = umask(022);
    scratch_file("shared", "new", 3);
    umask(usual);
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0664);
}

TEST(a_full_disk_is_named)
{
    Error error;
    assert_false(os_write_file("/dev/full", "x", 1, &error));
    assert_contains(error.text, "No space left");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replaced_file_keeps_its_permissions),
        cmocka_unit_test(a_full_disk_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
