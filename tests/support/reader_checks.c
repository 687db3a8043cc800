#include "support/reader_checks.h"

#include <string.h>

#include "base/os.h"
#include "lib/scene/summary.h"
#include "support/scene_flaw.h"
#include "support/test.h"

static void assert_sound(const Scene *scene)
{
    const char *flaw = scene_flaw(scene);
    if (flaw)
        stop_test("%s", flaw);
}

Scene read_sound_with(const char *path, ReadOptions options)
{
    Scene scene;
    Error error;
    assert_ok(scene_read(path, &options, &scene, &error), error);
    assert_sound(&scene);
    return scene;
}

Scene read_sound(const char *path)
{
    return read_sound_with(path, (ReadOptions){0});
}

Scene read_built(Builder builder)
{
    return read_sound(builder_save(&builder, "built.glb"));
}

void assert_unreadable_with(const char *path, ReadOptions options, const char *cause)
{
    Scene scene;
    Error error;
    if (scene_read(path, &options, &scene, &error))
        stop_test("%s opened, but should be refused with: %s", path, cause);
    assert_contains(error.text, path);
    assert_contains(error.text, cause);
    assert_null(strchr(error.text, '\n'));
}

void assert_unreadable(const char *path, const char *cause)
{
    assert_unreadable_with(path, (ReadOptions){0}, cause);
}

static void read_for_its_warnings(const Bytes *inputs, FILE *output)
{
    Scene scene;
    Error error;
    const char *path = (const char *)inputs[0].data;
    fputs(scene_read(path, &(ReadOptions){0}, &scene, &error) ? "opened" : error.text, output);
}

void assert_warned(const char *path, const char *part)
{
    const Finished reading = os_run_apart(
        &(IsolatedTask){read_for_its_warnings, {{(uint8_t *)path, strlen(path)}}, 60, 1u << 31});
    assert_string_equal(reading.output, "opened");
    assert_contains(reading.errors, part);
    assert_null(strstr(strstr(reading.errors, part) + 1, part));
    free(reading.output);
    free(reading.errors);
}

bool assert_survives(const char *path)
{
    Scene scene;
    Error error;
    if (!scene_read(path, &(ReadOptions){0}, &scene, &error)) {
        assert_contains(error.text, path);
        return false;
    }
    assert_sound(&scene);
    scene_free(&scene);
    return true;
}

void assert_point(vec3s found, vec3s expected, float tolerance)
{
    if (!(glms_vec3_distance(found, expected) <= tolerance))
        stop_test("(%g, %g, %g) is not (%g, %g, %g)", (double)found.x, (double)found.y,
                  (double)found.z, (double)expected.x, (double)expected.y, (double)expected.z);
}

void assert_scene_bounds(const Scene *scene, vec3s low, vec3s high)
{
    const Box bounds = scene_bounds(scene);
    assert_point(bounds.low, low, 1e-5f);
    assert_point(bounds.high, high, 1e-5f);
}
