// Every public model against the values that an independent reader found for it.
#include <string.h>

#include "app/scene/read/read.h"
#include "base/os.h"
#include "lib/scene/summary.h"
#include "support/manifest.h"
#include "support/test.h"

// The manifest has seven digits.
static bool bounds_agree(Box found, Box expected)
{
    const vec3s largest = glms_vec3_maxv(glms_vec3_abs(expected.low), glms_vec3_abs(expected.high));
    const float tolerance = 1e-5f * glms_vec3_max(largest);
    return glms_vec3_distance(found.low, expected.low) <= tolerance &&
           glms_vec3_distance(found.high, expected.high) <= tolerance;
}

// This model's skin weights sum to as much as 1.76, where glTF demands 1, and the manifest applies
// them as they are, which flings the fingers away from the hands. These are the same sums, in
// numpy, with the weights scaled to 1.
static Box expected_bounds(const ManifestRow *row)
{
    if (!strstr(row->path, "/RobotExpressive.glb"))
        return row->bounds;
    return (Box){v3(-1.520695f, -0.02030442f, -1.269148f), v3(1.578764f, 4.440918f, 1.416037f)};
}

static bool scene_agrees(const Scene *scene, const ManifestRow *row, Error *error)
{
    const uint64_t triangles = scene_triangle_count(scene);
    const uint64_t degenerate = row->draco ? row->triangles / 1000 : 0;
    const Box box = scene_bounds(scene);
    if (row->objects >= 0 && count_of(scene->objects) != row->objects)
        return failure(error, "%u objects", count_of(scene->objects));
    if (row->skipped >= 0 && scene->skipped_objects != (uint64_t)row->skipped)
        return failure(error, "%u points and lines", (uint32_t)scene->skipped_objects);
    if (triangles > row->triangles || triangles + degenerate < row->triangles)
        return failure(error, "%u triangles", (uint32_t)triangles);
    if (box_is_empty(box) != (triangles == 0) ||
        (!box_is_empty(row->bounds) && !bounds_agree(box, expected_bounds(row))))
        return failure(error, "bounds from %g %g %g to %g %g %g", (double)box.low.x,
                       (double)box.low.y, (double)box.low.z, (double)box.high.x, (double)box.high.y,
                       (double)box.high.z);
    return true;
}

static bool row_holds(const ManifestRow *row, Error *error)
{
    Scene scene;
    if (!scene_read(row->path, &(ReadOptions){0}, &scene, error))
        return row->rejected && os_is_file(row->path);
    const bool ok =
        row->rejected ? failure(error, "it was read") : scene_agrees(&scene, row, error);
    scene_free(&scene);
    return ok;
}

TEST(every_row_of_the_manifest_holds)
{
    ManifestRow *rows = manifest_read();
    uint32_t wrong = 0;
    for (uint32_t i = 0; i < count_of(rows); i++) {
        Error error;
        if (!row_holds(&rows[i], &error)) {
            print_error("%s: %s\n", rows[i].path, error.text);
            wrong++;
        }
    }
    manifest_free(rows);
    assert_int_equal(wrong, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_row_of_the_manifest_holds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
