// The cache's folder, whatever its entries hold.
#include "support/test.h"

#include <string.h>
#ifndef _WIN32
#include <sys/resource.h>
#include <utime.h>
#endif

#include "base/cache.h"
#include "base/parallel.h"
#include "base/random.h"
#include "support/folders.h"

// Noise that depends on the key, as an stb_ds array.
static uint8_t *noise(uint64_t key, uint32_t size)
{
    Random random = {key};
    uint8_t *bytes = NULL;
    for (uint32_t i = 0; i < size; i++)
        arrput(bytes, (uint8_t)random_bits(&random));
    return bytes;
}

static bool put(const char *folder, uint64_t key, uint32_t size)
{
    uint8_t *head = noise(key, size);
    const bool ok = cache_put(folder, (Hash){key, 0}, head, NULL);
    arrfree(head);
    return ok;
}

// Ends the program if it is there and wrong, since this runs on any thread.
static bool has(const char *folder, uint64_t key, uint32_t size)
{
    CacheEntry entry;
    if (!cache_get(folder, (Hash){key, 0}, &entry))
        return false;
    uint8_t *head = noise(key, size);
    if (entry.head.size != size || memcmp(entry.head.data, head, size) != 0)
        abort();
    arrfree(head);
    cache_entry_free(&entry);
    return true;
}

#define NAME_OF_1 "00000000000000000000000000000001.onedraw"

TEST(an_entry_with_any_byte_changed_or_missing_is_not_found)
{
    const char *folder = scratch_path("damage/made");
    assert_true(!has(folder, 1, 40) && put(folder, 1, 40) && has(folder, 1, 40));
    Bytes file;
    Error error;
    assert_ok(os_read_file(scratch_path("damage/made/" NAME_OF_1), 1000, &file, &error), error);
    for (size_t i = 0; i < file.size; i++) {
        file.data[i] ^= 0x40;
        scratch_file("damage/made/" NAME_OF_1, file.data, file.size);
        assert_false(has(folder, 1, 40));
        file.data[i] ^= 0x40;
        scratch_file("damage/made/" NAME_OF_1, file.data, i);
        assert_false(has(folder, 1, 40));
    }
    scratch_file("damage/made/" NAME_OF_1, file.data, file.size + 1);
    assert_false(has(folder, 1, 40));
    scratch_file("damage/made/00000000000000000000000000000002.onedraw", file.data, file.size);
    assert_false(has(folder, 2, 40));
    assert_true(put(folder, 1, 40) && has(folder, 1, 40));
    free(file.data);
}

TEST(trimming_removes_what_was_used_longest_ago_and_nothing_foreign)
{
    const char *folder = scratch_path("trim");
    const char *foreign[] = {scratch_text("trim/notes.txt", "mine"),
                             scratch_text("trim/" NAME_OF_1 ".copy", "mine"),
                             scratch_text("trim/1.onedraw", "mine")};
    for (uint64_t key = 1; key <= 4; key++) {
        assert_true(put(folder, key, 8000));
        os_sleep(0.02); // more than a tick of the file system's clock
    }
    assert_true(has(folder, 1, 8000) && put(folder, 5, 100000));
    cache_trim(folder, UINT64_C(2) * 8192);
    const bool stays[] = {true, false, false, true, false};
    for (uint64_t key = 1; key <= 5; key++)
        assert_int_equal(has(folder, key, key < 5 ? 8000 : 100000), stays[key - 1]);
    cache_trim(folder, 0);
    assert_int_equal(file_count(folder), LENGTH(foreign));
    for (size_t i = 0; i < LENGTH(foreign); i++)
        assert_true(os_is_file(foreign[i]));
}

static void use_one_entry(void *folder, uint32_t index)
{
    put(folder, 1, 20000);
    has(folder, 1, 20000);
    if (index % 8 == 0)
        cache_trim(folder, 0);
}

TEST(writers_readers_and_trimming_may_run_at_once)
{
    const char *folder = scratch_path("shared");
    parallel_for(200, use_one_entry, (void *)folder);
    assert_true(put(folder, 1, 20000) && has(folder, 1, 20000));
    assert_int_equal(file_count(folder), 1);
}

TEST(a_folder_that_cannot_be_made_keeps_nothing)
{
    scratch_text("file", "in the way");
    const char *folder = scratch_path("file/cache");
    assert_true(!put(folder, 1, 10) && !has(folder, 1, 10) && !put(NULL, 1, 10));
    cache_trim(folder, 0);
}

#ifndef _WIN32
TEST(without_room_the_old_entry_stays_and_no_draft)
{
    const char *folder = scratch_path("full");
    assert_true(put(folder, 1, 100));
    struct rlimit old;
    getrlimit(RLIMIT_FSIZE, &old);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, old.rlim_max});
    const bool was_written = put(folder, 1, 5000);
    setrlimit(RLIMIT_FSIZE, &old);
    assert_true(!was_written && has(folder, 1, 100));
    assert_true(os_has_room(folder, 1, 0) && !os_has_room(folder, 1, UINT64_MAX / 2));
    assert_int_equal(file_count(folder), 1);
}

TEST(the_draft_of_a_killed_run_is_never_read_and_goes_in_time)
{
    const char *folder = scratch_path("killed");
    const char *old = scratch_text("killed/" NAME_OF_1 "-77-0", "half");
    const char *fresh = scratch_text("killed/" NAME_OF_1 "-78-0", "half");
    assert_int_equal(utime(old, &(struct utimbuf){1, 1}), 0);
    assert_false(has(folder, 1, 4));
    cache_trim(folder, CACHE_LIMIT_BYTES);
    assert_true(!os_is_file(old) && os_is_file(fresh));
}
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_entry_with_any_byte_changed_or_missing_is_not_found),
        cmocka_unit_test(trimming_removes_what_was_used_longest_ago_and_nothing_foreign),
        cmocka_unit_test(writers_readers_and_trimming_may_run_at_once),
        cmocka_unit_test(a_folder_that_cannot_be_made_keeps_nothing),
#ifndef _WIN32
        cmocka_unit_test(without_room_the_old_entry_stays_and_no_draft),
        cmocka_unit_test(the_draft_of_a_killed_run_is_never_read_and_goes_in_time),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
