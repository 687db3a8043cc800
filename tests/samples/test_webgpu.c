#ifdef HAS_WEBGPU

#include <webgpu.h>

// The sample never reads its storage buffers back, so it does not ask for the right to.
static WGPUBuffer create_readable(WGPUDevice owner, const WGPUBufferDescriptor *asked)
{
    WGPUBufferDescriptor buffer = *asked;
    if (buffer.usage & WGPUBufferUsage_Storage)
        buffer.usage |= WGPUBufferUsage_CopySrc;
    return wgpuDeviceCreateBuffer(owner, &buffer);
}

static size_t most_bundles;

static void execute_bundles(WGPURenderPassEncoder pass, size_t count,
                            const WGPURenderBundle *bundles)
{
    wgpuRenderPassEncoderExecuteBundles(pass, count < most_bundles ? count : most_bundles, bundles);
}

#define wgpuDeviceCreateBuffer create_readable
#define wgpuRenderPassEncoderExecuteBundles execute_bundles
#define main sample_main
int main(int argc, char **argv);
#include "webgpu.c" // NOLINT(bugprone-suspicious-include)
#undef main

#include "cpu_cull.h"

static Renderer webgpu;
static Target test_target;
static WGPUTexture test_picture;
static bool with_bundle = true;

static void read_storage(WGPUBuffer buffer, void *data, size_t size)
{
    WGPUBuffer copy = create_buffer(size, NULL, WGPUBufferUsage_MapRead);
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(device, NULL);
    wgpuCommandEncoderCopyBufferToBuffer(encoder, buffer, 0, copy, 0, size);
    submit(encoder);
    read_buffer(copy, data, size);
}

static void draw_and_read(const Frame *frame, uint8_t pixels[TEST_BYTES])
{
    Command commands[BATCHES];
    most_bundles = pixels ? SIZE_MAX : 0;
    draw_frame(&webgpu, frame, test_target, test_picture, with_bundle);
    read_storage(webgpu.commands, commands, sizeof commands);
    read_storage(webgpu.visible, drawn.visible, sizeof drawn.visible);
    if (pixels)
        read_pixels(test_picture, pixels);

    drawn.command_count = BATCHES;
    for (int i = 0; i < BATCHES; i++) {
        assert_int_equal(commands[i].base_instance, 0); // as core WebGPU demands
        memcpy(&drawn.commands[i], &commands[i], sizeof commands[i]);
        drawn.commands[i].first_visible = island.batches[i].first_visible;
        drawn.commands[i].material = island.batches[i].material;
    }
}

TEST(the_bundle_draws_what_the_calls_draw)
{
    static uint8_t bundled[TEST_BYTES], called[TEST_BYTES];
    const Frame frame = fly(70, TEST_WIDTH, TEST_HEIGHT, false);
    draw_and_read(&frame, bundled);
    with_bundle = false;
    draw_and_read(&frame, called);
    assert_in_range(differing_pixels(bundled, called), 0, MOST_TIES);
}

// The sample leaves what it creates once to the end of the process.
const char *__lsan_default_suppressions(void); // NOLINT(bugprone-reserved-identifier)
const char *__lsan_default_suppressions(void)  // NOLINT(bugprone-reserved-identifier)
{
    return "leak:libwgpu_native\nleak:libvulkan";
}

int main(void)
{
    build_scene(&island);
    instance = wgpuCreateInstance(NULL);
    open_device(NULL);
    webgpu = create_renderer(&island);
    resize_target(&test_target, TEST_WIDTH, TEST_HEIGHT);
    test_picture = create_picture(TEST_WIDTH, TEST_HEIGHT);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(survivors_match_a_cpu_cull_along_the_flight),
        cmocka_unit_test(everything_then_nothing_then_a_few_survive),
        cmocka_unit_test(culling_leaves_the_picture_as_it_was),
        cmocka_unit_test(the_bundle_draws_what_the_calls_draw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#else

#include "support/test.h"

TEST(webgpu_needs_wgpu_native)
{
    skip_unless(false, "webgpu");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(webgpu_needs_wgpu_native)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#endif
