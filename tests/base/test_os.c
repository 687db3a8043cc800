#include "support/test.h"

#include <signal.h>
#include <sys/stat.h>

#include "base/os.h"
#include "base/parallel.h"

TEST(a_written_file_reads_back_and_leaves_no_draft)
{
    const char *path = scratch_file("one/file", "old", 3);
    Error error;
    assert_ok(os_write_file(path, "newer", 5, &error), error);
    Bytes bytes;
    assert_ok(os_read_file(path, 5, &bytes, &error), error);
    assert_string_equal((char *)bytes.data, "newer");
    free(bytes.data);

    char **names = os_list_folder(scratch_path("one"));
    assert_int_equal(count_of(names), 1);
    free(names[0]);
    arrfree(names);
}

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

TEST(large_files_folders_and_devices_are_not_read)
{
    Bytes bytes;
    Error error;
    assert_false(os_read_file(scratch_file("big", "12345", 5), 4, &bytes, &error));
    assert_contains(error.text, "past the limit of 4");
    assert_false(os_read_file("/dev/zero", 100, &bytes, &error));
    assert_contains(error.text, "not a regular file");
    assert_false(os_read_file(scratch_path(""), 100, &bytes, &error));
}

TEST(a_full_disk_is_named)
{
    Error error;
    assert_false(os_write_file("/dev/full", "x", 1, &error));
    assert_contains(error.text, "No space left");
}

TEST(a_child_is_heard_and_stopped_at_its_limit)
{
    const char *script = "echo out; echo err >&2; exec sleep 60";
    const Finished child = os_run((const char *[]){"sh", "-c", script, NULL}, 1);
    assert_true(child.timed_out);
    assert_string_equal(child.output, "out\n");
    assert_string_equal(child.errors, "err\n");
    free(child.output);
    free(child.errors);
}

static void crash(const Bytes *inputs, FILE *output)
{
    fwrite(inputs[0].data, 1, inputs[0].size, output);
    raise(SIGSEGV);
}

TEST(a_crash_stays_in_its_own_process)
{
    const Finished finished =
        os_run_apart(&(IsolatedTask){crash, {{(uint8_t *)"half a scene", 12}}, 60, 1 << 30});
    assert_int_equal(finished.signal, SIGSEGV);
    free(finished.output);
    free(finished.errors);
}

TEST(a_parallel_copy_takes_every_byte_and_no_more)
{
    enum { BYTES = 5000001 };
    uint8_t *from = allocate(BYTES + 1, 1), *to = allocate(BYTES + 1, 1);
    for (size_t i = 0; i <= BYTES; i++)
        from[i] = (uint8_t)(1 + i % 251);
    parallel_copy(to, from, BYTES);
    assert_memory_equal(to, from, BYTES);
    assert_int_equal(to[BYTES], 0);
    free(from);
    free(to);
}

enum { ROWS = 5, COLUMNS = 40000 };

static void visit_cells(void *row, uint32_t first, uint32_t end)
{
    for (uint32_t i = first; i < end; i++)
        ((uint8_t *)row)[i]++;
}

static void visit_row(void *cells, uint32_t row)
{
    parallel_slices(COLUMNS, visit_cells, (uint8_t *)cells + (size_t)row * COLUMNS);
}

TEST(nested_parallel_loops_visit_everything_once)
{
    static uint8_t cells[ROWS * COLUMNS];
    parallel_for(ROWS, visit_row, cells);
    for (size_t i = 0; i < LENGTH(cells); i++)
        assert_int_equal(cells[i], 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_written_file_reads_back_and_leaves_no_draft),
        cmocka_unit_test(a_replaced_file_keeps_its_permissions),
        cmocka_unit_test(large_files_folders_and_devices_are_not_read),
        cmocka_unit_test(a_full_disk_is_named),
        cmocka_unit_test(a_child_is_heard_and_stopped_at_its_limit),
        cmocka_unit_test(a_crash_stays_in_its_own_process),
        cmocka_unit_test(a_parallel_copy_takes_every_byte_and_no_more),
        cmocka_unit_test(nested_parallel_loops_visit_everything_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
