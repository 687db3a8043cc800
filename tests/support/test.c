#include "support/test.h"

#include <string.h>

#include "base/os.h"

static char *folder;
static char **paths;

// No test, and no program that one starts, may touch the user's own cache.
__attribute__((constructor)) static void choose_cache(void)
{
    const char *shared = getenv("ONEDRAW_TEST_CACHE");
    set_variable("ONEDRAW_CACHE", shared ? shared : "off");
}

void skip_for_lack_of(const char *need)
{
    const char *allowed = getenv("ONEDRAW_MAY_LACK");
    if (allowed && !strstr(allowed, need))
        stop_test("it would be skipped for lack of \"%s\", which this run should have", need);
    skip();
    abort();
}

void assert_contains(const char *text, const char *part)
{
    if (!strstr(text, part))
        stop_test("\"%s\" is not in: %s", part, text);
}

static void remove_scratch(void)
{
    remove_folder(folder);
    free(folder);
    for (uint32_t i = 0; i < count_of(paths); i++)
        free(paths[i]);
    arrfree(paths);
}

const char *scratch_path(const char *name)
{
    if (!paths) {
        folder = make_temporary_folder();
        atexit(remove_scratch);
    }
    arrput(paths, format_text("%s/%s", folder, name));
    return arrlast(paths);
}

const char *scratch_file(const char *name, const void *data, size_t size)
{
    const char *path = scratch_path(name);
    char *parent = format_text("%.*s", (int)(os_last_part(path) - path), path);
    Error error;
    const bool ok = os_make_folders(parent, &error) && os_write_file(path, data, size, &error);
    free(parent);
    assert_ok(ok, error);
    return path;
}

const char *scratch_text(const char *name, const char *text)
{
    return scratch_file(name, text, strlen(text));
}
