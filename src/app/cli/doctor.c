#include "app/cli/commands.h"
#include "app/cli/json.h"
#include "app/cli/offscreen.h"
#include "app/methods/methods.h"
#include "app/verify/verify.h"
#include "lib/layout/capacity.h"

enum { SELF_TEST_OBJECTS = 1000, SELF_TEST_CAMERAS = 7 };

static json_t *list_devices(void)
{
    json_t *devices = json_array();
    for (int i = 0; i < headless_device_count(); i++) {
        Headless headless;
        Error error;
        const bool usable = headless_open(&headless, i, OUR_SHADERS, &error);
        json_array_append_new(devices, json_text(usable ? headless.gl.can.renderer : error.text));
        if (usable)
            headless_close(&headless);
    }
    return devices;
}

static json_t *describe_driver(const Headless *headless)
{
    const Capabilities *can = &headless->gl.can;
    return json_pack("{si ss* so so sb ss sI sI sI sI sI}",                              //
                     "device", headless->device,                                         //
                     "reason", headless->reason,                                         //
                     "renderer", json_text(can->renderer),                               //
                     "version", json_text(can->version_text),                            //
                     "software", can->software,                                          //
                     "textures", can->bindless ? "bindless" : "array",                   //
                     "largest_buffer_mib", (json_int_t)(can->storage_block_bytes >> 20), //
                     "most_objects",
                     (json_int_t)scene_capacity(can->storage_block_bytes).objects, //
                     "largest_texture", (json_int_t)can->texture_size,             //
                     "array_layers", (json_int_t)can->array_layers,                //
                     "subpixel_bits", (json_int_t)can->subpixel_bits);
}

// Verifies a small scene with each method that can run. Leaves the last failure in `error`.
static bool self_test(const Offscreen *offscreen, json_t *results, Error *error)
{
    bool ok = true;
    for (const Method *const *method = METHODS; *method; method++) {
        Settings settings = settings_default();
        settings.method = *method;
        Renderer *r = offscreen->loaded->renderer;
        Error why;
        char *result;
        if (!method_can_run(*method, r, &why)) {
            result = format_text("skipped: %s", why.text);
        } else if (verify_scene(offscreen->loaded, &settings, &offscreen->sequence.first,
                                SELF_TEST_CAMERAS, &(Tally){0}, &why)) {
            result = format_text("passed");
        } else {
            result = format_text("failed: %s", why.text);
            ok = failure(error, "the self-test of %s failed: %s", (*method)->name, why.text);
        }
        json_object_set_new(results, (*method)->name, json_text(result));
        free(result);
    }
    return ok;
}

static void print_section(const char *title, json_t *section)
{
    printf("%s\n", title);
    const char *key;
    json_t *value;
    json_object_foreach(section, key, value)
    {
        if (json_is_integer(value))
            printf("  %-20s %lld\n", key, json_integer_value(value));
        else if (json_is_boolean(value))
            printf("  %-20s %s\n", key, json_is_true(value) ? "yes" : "no");
        else
            printf("  %-20s %s\n", key, json_string_value(value));
    }
}

static void print_findings(json_t *devices, json_t *driver, json_t *results, bool as_json)
{
    if (as_json) {
        json_object_set(driver, "devices", devices);
        json_object_set(driver, "self_test", results);
        json_print(json_incref(driver));
        return;
    }
    printf("Devices, for --device\n");
    for (size_t i = 0; i < json_array_size(devices); i++)
        printf("  %-20zu %s\n", i, json_string_value(json_array_get(devices, i)));
    print_section("In use", driver);
    print_section("Self-test", results);
}

Status command_doctor(const Options *options, Error *error)
{
    json_t *devices = list_devices();
    Options test = *options;
    test.scene = (SceneRequest){.name = "city", .has_objects = true, .objects = SELF_TEST_OBJECTS};
    test.size = (Size){320, 180};
    Offscreen offscreen;
    bool ok = offscreen_open(&offscreen, &test, shapes_for(&test.settings), error);
    if (ok) {
        json_t *driver = describe_driver(&offscreen.headless), *results = json_object();
        ok = self_test(&offscreen, results, error);
        print_findings(devices, driver, results, options->json);
        json_decref(driver);
        json_decref(results);
        offscreen_close(&offscreen);
    }
    json_decref(devices);
    return ok ? STATUS_OK : STATUS_FAILED;
}
