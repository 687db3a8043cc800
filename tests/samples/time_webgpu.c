// Three of the sample's calls are replaced, to add the optional timestamps: one where its compute
// pass begins, and one where its render pass ends.
#include <stdio.h>

#include <webgpu.h>

static WGPUQuerySet timestamps;

static void request_timed_device(WGPUAdapter adapter, const WGPUDeviceDescriptor *asked,
                                 WGPURequestDeviceCallbackInfo callback)
{
    WGPUAdapterInfo info = {0};
    wgpuAdapterGetInfo(adapter, &info);
    printf("%.*s, %.*s, %s\n", (int)info.device.length, info.device.data,
           (int)info.description.length, info.description.data,
           info.backendType == WGPUBackendType_Vulkan ? "Vulkan" : "not Vulkan");
    const WGPUFeatureName feature = WGPUFeatureName_TimestampQuery;
    WGPUDeviceDescriptor timed = *asked;
    timed.requiredFeatureCount = 1;
    timed.requiredFeatures = &feature;
    wgpuAdapterRequestDevice(adapter, &timed, callback);
}

static WGPUComputePassEncoder begin_timed_compute(WGPUCommandEncoder encoder,
                                                  const void *no_descriptor)
{
    (void)no_descriptor;
    const WGPUComputePassTimestampWrites first = {timestamps, 0, WGPU_QUERY_SET_INDEX_UNDEFINED};
    return wgpuCommandEncoderBeginComputePass(
        encoder, &(WGPUComputePassDescriptor){.timestampWrites = &first});
}

static WGPURenderPassEncoder begin_timed_render(WGPUCommandEncoder encoder,
                                                const WGPURenderPassDescriptor *asked)
{
    const WGPURenderPassTimestampWrites last = {timestamps, WGPU_QUERY_SET_INDEX_UNDEFINED, 1};
    WGPURenderPassDescriptor timed = *asked;
    timed.timestampWrites = &last;
    return wgpuCommandEncoderBeginRenderPass(encoder, &timed);
}

#define wgpuAdapterRequestDevice request_timed_device
#define wgpuCommandEncoderBeginComputePass begin_timed_compute
#define wgpuCommandEncoderBeginRenderPass begin_timed_render
#define main sample_main
int main(int argc, char **argv);
#include "webgpu.c" // NOLINT(bugprone-suspicious-include)
#undef main

#include "timing.h"

static Renderer webgpu;
static Target timed_target;
static WGPUTexture timed_picture;
static WGPUBuffer resolved;
static bool with_bundle;

static Times time_frame(const Frame *frame)
{
    const double start = milliseconds();
    draw_frame(&webgpu, frame, timed_target, timed_picture, with_bundle);
    const double cpu = milliseconds() - start;

    uint64_t ticks[2]; // wgpu-native leaves them unscaled; on NVIDIA a tick is a nanosecond
    WGPUBuffer copy = create_buffer(sizeof ticks, NULL, WGPUBufferUsage_MapRead);
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(device, NULL);
    wgpuCommandEncoderResolveQuerySet(encoder, timestamps, 0, 2, resolved, 0);
    wgpuCommandEncoderCopyBufferToBuffer(encoder, resolved, 0, copy, 0, sizeof ticks);
    submit(encoder);
    read_buffer(copy, ticks, sizeof ticks);
    return (Times){cpu, (double)(ticks[1] - ticks[0]) / 1e6};
}

int main(void)
{
    static Scene scene;
    build_scene(&scene);
    instance = wgpuCreateInstance(NULL);
    open_device(NULL);
    webgpu = create_renderer(&scene);
    resize_target(&timed_target, WIDTH, HEIGHT);
    timed_picture = create_picture(WIDTH, HEIGHT);
    timestamps = wgpuDeviceCreateQuerySet(
        device, &(WGPUQuerySetDescriptor){.type = WGPUQueryType_Timestamp, .count = 2});
    resolved = create_buffer(2 * sizeof(uint64_t), NULL,
                             WGPUBufferUsage_QueryResolve | WGPUBufferUsage_CopySrc);
    report("webgpu", time_frame);
    with_bundle = true;
    report("webgpu, render bundle", time_frame);
    return 0;
}
