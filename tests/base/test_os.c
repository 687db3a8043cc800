#include "support/test.h"

#include <signal.h>
#include <string.h>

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

TEST(large_files_folders_and_devices_are_not_read)
{
    Bytes bytes;
    Error error;
    assert_false(os_read_file(scratch_file("big", "12345", 5), 4, &bytes, &error));
    assert_contains(error.text, "past the limit of 4");
    assert_false(os_read_file(ON_WINDOWS ? "NUL" : "/dev/zero", 100, &bytes, &error));
    assert_contains(error.text, "not a regular file");
    assert_false(os_read_file(scratch_path(""), 100, &bytes, &error));
}

TEST(a_path_may_be_long_and_in_any_script)
{
    static const char NAME[] = "\xe6\xa8\xa1\xe5\x9e\x8b \xf0\x9f\x90\x88.obj";
    char *folder = format_text("deep/%0120d/%0120d/%0120d", 1, 2, 3);
    char *name = format_text("%s/%s", folder, NAME);
    const char *path = scratch_text(name, "old");
    scratch_text(name, "new");
    Bytes bytes;
    Error error;
    assert_ok(os_read_file(path, 3, &bytes, &error), error);
    assert_string_equal((char *)bytes.data, "new");
    char **names = os_list_folder(scratch_path(folder));
    assert_int_equal(count_of(names), 1);
    assert_string_equal(names[0], NAME);
    assert_string_equal(os_last_part(path), NAME);
    assert_true(os_is_inside(path, scratch_path("deep")));
    scratch_text("dee/file", "");
    assert_false(os_is_inside(path, scratch_path("dee")));
    texts_free(names);
    free(bytes.data);
    free(name);
    free(folder);
}

TEST(streams_in_memory_keep_every_byte_apart)
{
    char *texts[2];
    size_t sizes[2];
    FILE *first = memory_stream_open(&texts[0], &sizes[0]);
    FILE *second = memory_stream_open(&texts[1], &sizes[1]);
    fprintf(first, "%zu\n\x1a%c.", (size_t)1 << 40, 0);
    memory_stream_close(first);
    memory_stream_close(second);
    assert_int_equal(sizes[0], 17);
    assert_memory_equal(texts[0], "1099511627776\n\x1a\0.", 18);
    assert_string_equal(texts[1], "");
    free(texts[0]);
    free(texts[1]);
}

static void expect_texts(Finished finished, const char *output, const char *errors)
{
    assert_string_equal(finished.output, output);
    assert_contains(finished.errors, errors);
    free(finished.output);
    free(finished.errors);
}

// This program, when it is given arguments.
static int echo(char **arguments)
{
    for (char **word = arguments; *word; word++)
        printf("[%s]\n", *word);
    fputs("echoed\n", stderr);
    fflush(NULL);
    os_sleep(*arguments && strcmp(*arguments, "sleep") == 0 ? 60 : 0);
    return 3;
}

TEST(a_child_gets_its_arguments_as_they_are)
{
    char *self = os_own_path();
    const Finished child = os_run((const char *[]){self, "a b", "", "C:\\my labs\\", "\\\"x\"\\\\y",
                                                   "*", "%PATH%", "\xd0\x96\xe6\x97\xa5", NULL},
                                  60);
    assert_int_equal(child.status, 3);
    expect_texts(
        child,
        "[a b]\n[]\n[C:\\my labs\\]\n[\\\"x\"\\\\y]\n[*]\n[%PATH%]\n[\xd0\x96\xe6\x97\xa5]\n",
        "echoed\n");
    expect_texts(os_run((const char *[]){"no-such-program", NULL}, 60), "", "No such file");
    free(self);
}

TEST(a_child_is_heard_and_stopped_at_its_limit)
{
    char *self = os_own_path();
    const Finished child = os_run((const char *[]){self, "sleep", NULL}, 3);
    assert_true(child.timed_out);
    expect_texts(child, "[sleep]\n", "echoed\n");
    free(self);
}

static void obey(const Bytes *inputs, FILE *output)
{
    const char *order = (const char *)inputs[0].data;
    fwrite(inputs[2].data, 1, inputs[2].size, output);
    fflush(output);
    puts("printed");
    fflush(stdout);
    if (strcmp(order, "crash") == 0)
        *(volatile char *)"read-only" = 0;
    if (strcmp(order, "abort") == 0)
        abort();
    for (volatile bool loops = strcmp(order, "loop") == 0; loops;)
        continue;
}

static Finished run_isolated(const char *order, uint32_t cpu_seconds)
{
    fflush(NULL);
    Finished finished =
        os_run_apart(&(IsolatedTask){.work = obey,
                                     .inputs = {{(uint8_t *)order, strlen(order)},
                                                {0},
                                                {(uint8_t *)"half\r\n\x1a a scene\n", 16}},
                                     .cpu_seconds = cpu_seconds,
                                     .more_bytes = 1 << 30});
    expect_texts(finished, "half\r\n\x1a a scene\n", "printed\n");
    finished.output = finished.errors = NULL;
    return finished;
}

TEST(a_crash_or_an_endless_loop_stays_in_its_own_process)
{
    assert_int_equal(run_isolated("finish", 60).status, 0);
    assert_int_equal(run_isolated("crash", 60).signal, SIGSEGV);
    assert_int_equal(run_isolated("abort", 60).signal, SIGABRT);
    assert_true(run_isolated("loop", 1).timed_out);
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

int main(int count, char **arguments)
{
    if (count > 1)
        return echo(arguments + 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_written_file_reads_back_and_leaves_no_draft),
        cmocka_unit_test(large_files_folders_and_devices_are_not_read),
        cmocka_unit_test(a_child_is_heard_and_stopped_at_its_limit),
        cmocka_unit_test(a_path_may_be_long_and_in_any_script),
        cmocka_unit_test(streams_in_memory_keep_every_byte_apart),
        cmocka_unit_test(a_child_gets_its_arguments_as_they_are),
        cmocka_unit_test(a_crash_or_an_endless_loop_stays_in_its_own_process),
        cmocka_unit_test(a_parallel_copy_takes_every_byte_and_no_more),
        cmocka_unit_test(nested_parallel_loops_visit_everything_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
