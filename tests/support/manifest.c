#include "support/manifest.h"

#include <string.h>

#include "base/os.h"
#include "support/test.h"

// Cuts the text at each separator, and returns the pieces as an stb_ds array.
static char **split(char *text, char separator)
{
    char **pieces = NULL;
    arrput(pieces, text);
    for (char *end; (end = strchr(arrlast(pieces), separator)); *end = 0)
        arrput(pieces, end + 1);
    return pieces;
}

static const char *cell(char *const *names, char *const *cells, const char *name)
{
    for (uint32_t i = 0; i < count_of(names) && i < count_of(cells); i++)
        if (strcmp(names[i], name) == 0)
            return cells[i];
    stop_test("a row of the manifest has no column %s", name);
}

static int64_t number_or_unknown(const char *text)
{
    return *text ? strtoll(text, NULL, 10) : -1;
}

static vec3s point_from(const char *text)
{
    vec3s point;
    for (int i = 0; i < 3; i++) {
        char *end;
        point.raw[i] = strtof(text, &end);
        text = end;
    }
    return point;
}

static ManifestRow row_from(const char *folder, char *const *names, char *const *cells)
{
    const bool posed = *cell(names, cells, "posed_aabb_min") != 0;
    const char *low = cell(names, cells, posed ? "posed_aabb_min" : "aabb_min");
    const char *high = cell(names, cells, posed ? "posed_aabb_max" : "aabb_max");
    return (ManifestRow){
        .path = format_text("%s/models/%s", folder, cell(names, cells, "path")),
        .rejected = strcmp(cell(names, cells, "kind"), "reject") == 0,
        .draco = strstr(cell(names, cells, "features"), "draco") != NULL,
        .objects = number_or_unknown(cell(names, cells, "instances")),
        .skipped = number_or_unknown(cell(names, cells, "other_instances")),
        .triangles = strtoull(cell(names, cells, "triangles"), NULL, 10),
        .bounds = *low ? (Box){point_from(low), point_from(high)} : box_empty(),
    };
}

ManifestRow *manifest_read(void)
{
    const char *folder = getenv("ONEDRAW_SHARED");
    folder = folder ? folder : "../shared";
    skip_unless(os_is_folder(folder), "models");
    char *path = format_text("%s/models/MANIFEST.tsv", folder);
    Bytes text;
    Error error;
    const bool found = os_read_file(path, 1 << 24, &text, &error);
    free(path);
    assert_ok(found, error);

    ManifestRow *rows = NULL;
    char **lines = split((char *)text.data, '\n'), **names = split(lines[0], '\t');
    for (uint32_t i = 1; i < count_of(lines) && *lines[i]; i++) {
        char **cells = split(lines[i], '\t');
        arrput(rows, row_from(folder, names, cells));
        arrfree(cells);
    }
    arrfree(names);
    arrfree(lines);
    free(text.data);
    assert_true(count_of(rows) > 0);
    return rows;
}

void manifest_free(ManifestRow *rows)
{
    for (uint32_t i = 0; i < count_of(rows); i++)
        free(rows[i].path);
    arrfree(rows);
}
