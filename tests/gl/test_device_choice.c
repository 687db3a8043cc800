// The choice among devices, on made-up machines.
#include "support/test.h"

#include <string.h>

#include "app/device_choice.h"

// A device is its renderer's name. "old" is refused, and "same" repeats the one before it.
static struct {
    const char *const *names;
    const char *window;
    int open, opened, windows_opened;
    Capabilities can;
} machine;

static const Capabilities *open_device(void *state, int device, Error *error)
{
    (void)state;
    const char *name = machine.names[device];
    machine.open = device;
    machine.opened++;
    machine.can = (Capabilities){name, .software = renderer_is_software(name)};
    return strcmp(name, "old") != 0 || failure(error, "it is too old") ? &machine.can : NULL;
}

static char *window_renderer(void)
{
    machine.windows_opened++;
    return machine.window ? format_text("%s", machine.window) : NULL;
}

static bool choose_among(const char *const *names, const char *window, DeviceChoice *choice,
                         Error *error)
{
    machine.names = names;
    machine.window = window;
    machine.opened = machine.windows_opened = 0;
    DeviceList list = {.open = open_device, .window_renderer = window_renderer};
    for (; *names; names++)
        list.kinds[list.count++] = strcmp(*names, "llvmpipe") == 0 ? DEVICE_SOFTWARE
                                   : strcmp(*names, "same") == 0   ? DEVICE_REPEATED
                                                                   : DEVICE_GPU;
    return choose_device(&list, choice, error);
}

#define DEVICES(...) ((const char *[]){__VA_ARGS__, NULL})

// An empty `note` stands for none.
static void assert_chosen(const char *const *names, const char *window, int device,
                          const char *reason, const char *note)
{
    DeviceChoice choice;
    Error error;
    assert_ok(choose_among(names, window, &choice, &error), error);
    assert_int_equal(machine.open, device);
    assert_string_equal(choice.reason, reason);
    assert_int_equal(*choice.note.text == 0, *note == 0);
    assert_contains(choice.note.text, note);
}

TEST(a_lone_gpu_is_taken_without_a_word_or_a_window)
{
    assert_chosen(DEVICES("llvmpipe", "GeForce", "same"), "GeForce", 1, "it is the only GPU", "");
    assert_int_equal(machine.opened, 1);
    assert_int_equal(machine.windows_opened, 0);
}

TEST(of_two_gpus_the_one_of_the_window_is_taken)
{
    const char *const *laptop = DEVICES("GeForce", "same", "Intel", "llvmpipe");
    assert_chosen(laptop, "Intel", 2, "the window uses it too", "using Intel, because the window");
    assert_chosen(laptop, "GeForce", 0, "the window uses it too", "using GeForce");
    assert_chosen(laptop, NULL, 0, "it is the first GPU that works", "lists the other GPUs");
    assert_chosen(laptop, "llvmpipe", 0, "it is the first GPU that works",
                  "the window would use llvmpipe");
}

TEST(a_refused_gpu_is_named_with_the_cause)
{
    assert_chosen(DEVICES("old", "llvmpipe"), NULL, 1, "no GPU works",
                  "using llvmpipe, because device 0 was refused: it is too old");
    assert_chosen(DEVICES("Radeon", "old", "llvmpipe"), "old", 0, "it is the first GPU that works",
                  "using Radeon, because device 1 was refused");
    assert_chosen(DEVICES("llvmpipe in a GPU's place", "llvmpipe"), NULL, 1, "no GPU works",
                  "device 0 was refused: it has no driver");

    Error error;
    assert_false(choose_among(DEVICES("old"), NULL, &(DeviceChoice){0}, &error));
    assert_string_equal(error.text, "it is too old");
}

TEST(software_needs_a_word_only_if_the_window_has_a_gpu)
{
    assert_chosen(DEVICES("llvmpipe"), NULL, 0, "no GPU was found", "");
    assert_chosen(DEVICES("llvmpipe"), "zink (llvmpipe)", 0, "no GPU was found", "");
    assert_chosen(DEVICES("llvmpipe"), "D3D12", 0, "no GPU was found", "window would use D3D12");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lone_gpu_is_taken_without_a_word_or_a_window),
        cmocka_unit_test(of_two_gpus_the_one_of_the_window_is_taken),
        cmocka_unit_test(a_refused_gpu_is_named_with_the_cause),
        cmocka_unit_test(software_needs_a_word_only_if_the_window_has_a_gpu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
