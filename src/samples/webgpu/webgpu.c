// The one_call sample on core WebGPU: no optional feature, and the default limits. Read that one
// first. This has its order and its names, and the comments say only what differs.
//
//   ./webgpu            flies over the island. Hold Space to see the culling from behind, and B to
//                       draw without the render bundle
//   ./webgpu FILE.png   saves the first frame, and needs no display
//
// Culling carries over unchanged. The single call does not: core WebGPU has no multi-draw, no draw
// count from a buffer and no bindless textures. With the same eight objects:
//
//   1. cull.wgsl            visible     [ 7  0  . ]   [ .  . ]   [ 3  .  . ]
//                           counts        A: 2          B: 0       C: 1
//
//   2. write_commands.wgsl  commands    { A's mesh, 2 instances }
//      keeps empty batches              { B's mesh, 0 instances }
//                                       { C's mesh, 1 instance  }
//
//   3. For each batch, the CPU binds its material and its range, and calls drawIndexedIndirect.
//
// The CPU still never learns what is visible, but its work in a frame grows with the batches.

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define GLFW_EXPOSE_NATIVE_X11
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>
#include <cglm/cglm.h>
#include <stb/stb_image_write.h>
#include <webgpu.h>

#include "shaders.h" // the shader files as strings, written by the Makefile

// ---- The records. common.wgsl declares the same ones.

typedef struct {
    vec3 position;
    vec2 uv;
} Vertex;

typedef struct {
    mat4 model;
    vec4 sphere;
    uint32_t batch;
    float sunlight, unused[2];
} Object;

typedef struct {
    uint32_t index_count, first_index;
    int32_t base_vertex;
    uint32_t material, first_visible;
} Batch;

typedef struct {
    float gloss, glow; // a texture has no handle to store here
} Material;

typedef struct {
    uint32_t index_count, instance_count, first_index;
    int32_t base_vertex;
    uint32_t base_instance;
} Command;

typedef struct {
    mat4 view_projection;
    vec4 planes[6], eye, sun;
} Frame;

#include "island.h"

// ---- Set-up: the whole scene goes to the GPU, once.

enum { SAMPLES = 4 };
static const WGPUTextureFormat COLOR_FORMAT = WGPUTextureFormat_BGRA8Unorm;
static const WGPUTextureFormat DEPTH_FORMAT = WGPUTextureFormat_Depth24Plus;

// What GL keeps in its current context.
static WGPUInstance instance;
static WGPUDevice device;
static WGPUQueue queue;

typedef struct {
    WGPUComputePipeline cull, write_commands;
    WGPURenderPipeline draw;
    WGPUBindGroup cull_buffers, write_commands_buffers, draw_buffers, materials[MATERIALS];
    WGPUBuffer vertices, indices, frame, counts, visible, commands;
    const Batch *batches;    // the CPU needs them in every frame
    WGPURenderBundle bundle; // step 3, recorded
} Renderer;

// What a frame is drawn into, before its samples are resolved.
typedef struct {
    WGPUTextureView color, depth;
} Target;

static void require(bool condition, const char *complaint)
{
    if (!condition) {
        fprintf(stderr, "webgpu: %s\n", complaint);
        exit(1);
    }
}

static WGPUShaderModule create_shader(const char *source)
{
    char code[8192];
    const size_t length = (size_t)snprintf(code, sizeof code, "%s%s", common_wgsl, source);
    require(length < sizeof code, "a shader is too long for create_shader");
    const WGPUShaderSourceWGSL wgsl = {{.sType = WGPUSType_ShaderSourceWGSL}, {code, length}};
    return wgpuDeviceCreateShaderModule(device,
                                        &(WGPUShaderModuleDescriptor){.nextInChain = &wgsl.chain});
}

static WGPUComputePipeline create_compute_pipeline(const char *source)
{
    const WGPUComputePipelineDescriptor pipeline = {
        .compute = {.module = create_shader(source), .entryPoint = {"main", WGPU_STRLEN}}};
    return wgpuDeviceCreateComputePipeline(device, &pipeline);
}

// The second vertex buffer is a range of `visible`, and gives each instance its object's number.
static WGPURenderPipeline create_render_pipeline(const char *source)
{
    const WGPUVertexAttribute attributes[] = {
        {WGPUVertexFormat_Float32x3, offsetof(Vertex, position), 0},
        {WGPUVertexFormat_Float32x2, offsetof(Vertex, uv), 1},
        {WGPUVertexFormat_Uint32, 0, 2},
    };
    const WGPUVertexBufferLayout buffers[] = {
        {WGPUVertexStepMode_Vertex, sizeof(Vertex), 2, &attributes[0]},
        {WGPUVertexStepMode_Instance, sizeof(uint32_t), 1, &attributes[2]},
    };
    WGPUShaderModule shader = create_shader(source);
    const WGPUColorTargetState color = {.format = COLOR_FORMAT,
                                        .writeMask = WGPUColorWriteMask_All};
    const WGPUFragmentState fragment = {.module = shader,
                                        .entryPoint = {"fragment", WGPU_STRLEN},
                                        .targetCount = 1,
                                        .targets = &color};
    const WGPUDepthStencilState depth = {.format = DEPTH_FORMAT,
                                         .depthWriteEnabled = WGPUOptionalBool_True,
                                         .depthCompare = WGPUCompareFunction_Less};
    const WGPURenderPipelineDescriptor pipeline = {
        .vertex = {.module = shader,
                   .entryPoint = {"vertex", WGPU_STRLEN},
                   .bufferCount = 2,
                   .buffers = buffers},
        .primitive = {.topology = WGPUPrimitiveTopology_TriangleList,
                      .frontFace = WGPUFrontFace_CCW,
                      .cullMode = WGPUCullMode_Back},
        .depthStencil = &depth,
        .multisample = {.count = SAMPLES, .mask = UINT32_MAX},
        .fragment = &fragment,
    };
    return wgpuDeviceCreateRenderPipeline(device, &pipeline);
}

// A buffer must declare every way in which it will be used.
static WGPUBuffer create_buffer(size_t size, const void *data, WGPUBufferUsage usage)
{
    WGPUBuffer buffer = wgpuDeviceCreateBuffer(
        device, &(WGPUBufferDescriptor){.usage = usage | WGPUBufferUsage_CopyDst, .size = size});
    if (data)
        wgpuQueueWriteBuffer(queue, buffer, 0, data, size);
    return buffer;
}

static WGPUBuffer create_storage(size_t size, const void *data, WGPUBufferUsage other_usage)
{
    return create_buffer(size, data, WGPUBufferUsage_Storage | other_usage);
}

// The buffers take bindings 0, 1, 2 and so on. The list ends with NULL.
static WGPUBindGroup bind_buffers(WGPUBindGroupLayout layout, const WGPUBuffer *buffers)
{
    WGPUBindGroupEntry entries[8];
    uint32_t count = 0;
    for (; buffers[count]; count++)
        entries[count] = (WGPUBindGroupEntry){
            .binding = count, .buffer = buffers[count], .size = WGPU_WHOLE_SIZE};
    return wgpuDeviceCreateBindGroup(
        device,
        &(WGPUBindGroupDescriptor){.layout = layout, .entryCount = count, .entries = entries});
}

static WGPUTexture create_texture(WGPUTextureFormat format, WGPUTextureUsage usage, int width,
                                  int height, uint32_t levels, uint32_t samples)
{
    const WGPUTextureDescriptor texture = {.usage = usage,
                                           .dimension = WGPUTextureDimension_2D,
                                           .size = {(uint32_t)width, (uint32_t)height, 1},
                                           .format = format,
                                           .mipLevelCount = levels,
                                           .sampleCount = samples};
    return wgpuDeviceCreateTexture(device, &texture);
}

static void upload_meshes(Renderer *renderer, const Scene *scene)
{
    renderer->vertices = create_buffer(scene->vertex_count * sizeof(Vertex), scene->vertices,
                                       WGPUBufferUsage_Vertex);
    renderer->indices =
        create_buffer(scene->index_count * sizeof(uint32_t), scene->indices, WGPUBufferUsage_Index);
}

// WebGPU does not generate mipmaps. Each level here averages 2 by 2 texels of the one before.
static void write_mipmaps(WGPUTexture texture, const void *first_level)
{
    uint8_t texels[TEXELS][TEXELS][4];
    memcpy(texels, first_level, sizeof texels);
    for (uint32_t level = 0, size = TEXELS; level < MIP_LEVELS; level++, size /= 2) {
        const WGPUTexelCopyTextureInfo to = {texture, level, .aspect = WGPUTextureAspect_All};
        const WGPUTexelCopyBufferLayout rows = {0, sizeof texels[0], size};
        wgpuQueueWriteTexture(queue, &to, texels, sizeof texels, &rows,
                              &(WGPUExtent3D){size, size, 1});
        for (size_t y = 0; y < size; y += 2)
            for (size_t x = 0; x < size; x += 2)
                for (size_t c = 0; c < 4; c++) {
                    const int sum = texels[y][x][c] + texels[y][x + 1][c] + texels[y + 1][x][c] +
                                    texels[y + 1][x + 1][c];
                    texels[y / 2][x / 2][c] = (uint8_t)((sum + 2) / 4);
                }
    }
}

// In place of the material table, each material is a bind group, which the CPU sets between draws.
static void upload_textures(Renderer *renderer, const Scene *scene)
{
    const WGPUSamplerDescriptor trilinear = {.addressModeU = WGPUAddressMode_Repeat,
                                             .addressModeV = WGPUAddressMode_ClampToEdge,
                                             .magFilter = WGPUFilterMode_Linear,
                                             .minFilter = WGPUFilterMode_Linear,
                                             .mipmapFilter = WGPUMipmapFilterMode_Linear,
                                             .lodMaxClamp = MIP_LEVELS,
                                             .maxAnisotropy = 1};
    WGPUSampler sampler = wgpuDeviceCreateSampler(device, &trilinear);
    WGPUBindGroupLayout layout = wgpuRenderPipelineGetBindGroupLayout(renderer->draw, 1);
    for (int i = 0; i < MATERIALS; i++) {
        WGPUTexture texture =
            create_texture(WGPUTextureFormat_RGBA8Unorm,
                           WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopyDst, TEXELS,
                           TEXELS, MIP_LEVELS, 1);
        write_mipmaps(texture, scene->texels[i]);
        WGPUBuffer material =
            create_buffer(sizeof(Material), &scene->materials[i], WGPUBufferUsage_Uniform);
        const WGPUBindGroupEntry entries[] = {
            {.binding = 0, .buffer = material, .size = sizeof(Material)},
            {.binding = 1, .textureView = wgpuTextureCreateView(texture, NULL)},
            {.binding = 2, .sampler = sampler},
        };
        renderer->materials[i] = wgpuDeviceCreateBindGroup(
            device,
            &(WGPUBindGroupDescriptor){.layout = layout, .entryCount = 3, .entries = entries});
    }
}

static void reserve_ranges(Scene *scene)
{
    uint32_t sizes[BATCHES] = {0};
    for (int i = 0; i < OBJECTS; i++)
        sizes[scene->objects[i].batch]++;
    for (int i = 1; i < BATCHES; i++)
        scene->batches[i].first_visible = scene->batches[i - 1].first_visible + sizes[i - 1];
}

// The calls of step 3 are the same in every frame, so a render bundle can record them once. They
// are those of draw_batches, below, on another type of encoder.
static WGPURenderBundle record_bundle(const Renderer *renderer)
{
    const WGPURenderBundleEncoderDescriptor target = {.colorFormatCount = 1,
                                                      .colorFormats = &COLOR_FORMAT,
                                                      .depthStencilFormat = DEPTH_FORMAT,
                                                      .sampleCount = SAMPLES};
    WGPURenderBundleEncoder bundle = wgpuDeviceCreateRenderBundleEncoder(device, &target);
    wgpuRenderBundleEncoderSetPipeline(bundle, renderer->draw);
    wgpuRenderBundleEncoderSetBindGroup(bundle, 0, renderer->draw_buffers, 0, NULL);
    wgpuRenderBundleEncoderSetVertexBuffer(bundle, 0, renderer->vertices, 0, WGPU_WHOLE_SIZE);
    wgpuRenderBundleEncoderSetIndexBuffer(bundle, renderer->indices, WGPUIndexFormat_Uint32, 0,
                                          WGPU_WHOLE_SIZE);
    for (size_t i = 0; i < BATCHES; i++) {
        const Batch *batch = &renderer->batches[i];
        if (i == 0 || batch->material != batch[-1].material)
            wgpuRenderBundleEncoderSetBindGroup(bundle, 1, renderer->materials[batch->material], 0,
                                                NULL);
        wgpuRenderBundleEncoderSetVertexBuffer(
            bundle, 1, renderer->visible, batch->first_visible * sizeof(uint32_t), WGPU_WHOLE_SIZE);
        wgpuRenderBundleEncoderDrawIndexedIndirect(bundle, renderer->commands, i * sizeof(Command));
    }
    return wgpuRenderBundleEncoderFinish(bundle, NULL);
}

static Renderer create_renderer(Scene *scene)
{
    reserve_ranges(scene);
    WGPUBuffer objects = create_storage(sizeof scene->objects, scene->objects, 0);
    WGPUBuffer batches = create_storage(sizeof scene->batches, scene->batches, 0);
    Renderer renderer = {
        .cull = create_compute_pipeline(cull_wgsl),
        .write_commands = create_compute_pipeline(write_commands_wgsl),
        .draw = create_render_pipeline(draw_wgsl),
        .frame = create_buffer(sizeof(Frame), NULL, WGPUBufferUsage_Uniform),
        .counts = create_storage(BATCHES * sizeof(uint32_t), NULL, 0),
        // One spare entry: a last batch with no objects starts at the end, and must still be bound.
        .visible = create_storage((OBJECTS + 1) * sizeof(uint32_t), NULL, WGPUBufferUsage_Vertex),
        .commands = create_storage(BATCHES * sizeof(Command), NULL, WGPUBufferUsage_Indirect),
        .batches = scene->batches,
    };
    upload_meshes(&renderer, scene);
    upload_textures(&renderer, scene);
    renderer.cull_buffers = bind_buffers(
        wgpuComputePipelineGetBindGroupLayout(renderer.cull, 0),
        (WGPUBuffer[]){renderer.frame, objects, batches, renderer.counts, renderer.visible, NULL});
    renderer.write_commands_buffers =
        bind_buffers(wgpuComputePipelineGetBindGroupLayout(renderer.write_commands, 0),
                     (WGPUBuffer[]){batches, renderer.counts, renderer.commands, NULL});
    renderer.draw_buffers = bind_buffers(wgpuRenderPipelineGetBindGroupLayout(renderer.draw, 0),
                                         (WGPUBuffer[]){renderer.frame, objects, NULL});
    renderer.bundle = record_bundle(&renderer);
    return renderer;
}

// ---- A frame.

// What GL does in one call. The batches are sorted by material, which saves most bind groups.
static void draw_batches(const Renderer *renderer, WGPURenderPassEncoder pass)
{
    wgpuRenderPassEncoderSetPipeline(pass, renderer->draw);
    wgpuRenderPassEncoderSetBindGroup(pass, 0, renderer->draw_buffers, 0, NULL);
    wgpuRenderPassEncoderSetVertexBuffer(pass, 0, renderer->vertices, 0, WGPU_WHOLE_SIZE);
    wgpuRenderPassEncoderSetIndexBuffer(pass, renderer->indices, WGPUIndexFormat_Uint32, 0,
                                        WGPU_WHOLE_SIZE);
    for (size_t i = 0; i < BATCHES; i++) {
        const Batch *batch = &renderer->batches[i];
        if (i == 0 || batch->material != batch[-1].material)
            wgpuRenderPassEncoderSetBindGroup(pass, 1, renderer->materials[batch->material], 0,
                                              NULL);
        // This offset does the job of GL's base instance.
        wgpuRenderPassEncoderSetVertexBuffer(
            pass, 1, renderer->visible, batch->first_visible * sizeof(uint32_t), WGPU_WHOLE_SIZE);
        wgpuRenderPassEncoderDrawIndexedIndirect(pass, renderer->commands, i * sizeof(Command));
    }
}

static void submit(WGPUCommandEncoder encoder)
{
    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, NULL);
    wgpuQueueSubmit(queue, 1, &commands);
    wgpuCommandBufferRelease(commands);
    wgpuCommandEncoderRelease(encoder);
}

// There are no barriers to place: WebGPU derives them from the buffers that each step binds.
static void draw_frame(const Renderer *renderer, const Frame *frame, Target target,
                       WGPUTexture picture, bool use_bundle)
{
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(device, NULL);
    wgpuQueueWriteBuffer(queue, renderer->frame, 0, frame, sizeof *frame);
    wgpuCommandEncoderClearBuffer(encoder, renderer->counts, 0, WGPU_WHOLE_SIZE);

    // Step 1: a thread for each object, in work groups of 64.
    WGPUComputePassEncoder compute = wgpuCommandEncoderBeginComputePass(encoder, NULL);
    wgpuComputePassEncoderSetPipeline(compute, renderer->cull);
    wgpuComputePassEncoderSetBindGroup(compute, 0, renderer->cull_buffers, 0, NULL);
    wgpuComputePassEncoderDispatchWorkgroups(compute, (OBJECTS + 63) / 64, 1, 1);

    // Step 2: a thread for each batch.
    wgpuComputePassEncoderSetPipeline(compute, renderer->write_commands);
    wgpuComputePassEncoderSetBindGroup(compute, 0, renderer->write_commands_buffers, 0, NULL);
    wgpuComputePassEncoderDispatchWorkgroups(compute, (BATCHES + 63) / 64, 1, 1);
    wgpuComputePassEncoderEnd(compute);
    wgpuComputePassEncoderRelease(compute);

    // Step 3: a call for each batch.
    const WGPURenderPassColorAttachment color = {.view = target.color,
                                                 .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                                 .resolveTarget =
                                                     wgpuTextureCreateView(picture, NULL),
                                                 .loadOp = WGPULoadOp_Clear,
                                                 .storeOp = WGPUStoreOp_Discard};
    const WGPURenderPassDepthStencilAttachment depth = {.view = target.depth,
                                                        .depthLoadOp = WGPULoadOp_Clear,
                                                        .depthStoreOp = WGPUStoreOp_Discard,
                                                        .depthClearValue = 1};
    const WGPURenderPassDescriptor attachments = {
        .colorAttachmentCount = 1, .colorAttachments = &color, .depthStencilAttachment = &depth};
    WGPURenderPassEncoder pass = wgpuCommandEncoderBeginRenderPass(encoder, &attachments);
    if (use_bundle)
        wgpuRenderPassEncoderExecuteBundles(pass, 1, &renderer->bundle);
    else
        draw_batches(renderer, pass);
    wgpuRenderPassEncoderEnd(pass);
    wgpuRenderPassEncoderRelease(pass);
    submit(encoder);
    wgpuTextureViewRelease(color.resolveTarget);
}

// ---- A window or a file to draw into. The technique ends here.

enum { WIDTH = 1280, HEIGHT = 720 };

static void on_adapter(WGPURequestAdapterStatus status, WGPUAdapter adapter, WGPUStringView message,
                       void *result, void *unused)
{
    (void)message, (void)unused;
    require(status == WGPURequestAdapterStatus_Success,
            "no adapter; is a Vulkan driver installed?");
    *(WGPUAdapter *)result = adapter;
}

static void on_device(WGPURequestDeviceStatus status, WGPUDevice opened, WGPUStringView message,
                      void *result, void *unused)
{
    (void)message, (void)unused;
    require(status == WGPURequestDeviceStatus_Success, "the adapter gives no device");
    *(WGPUDevice *)result = opened;
}

static void on_mapped(WGPUMapAsyncStatus status, WGPUStringView message, void *done, void *unused)
{
    (void)message, (void)unused;
    require(status == WGPUMapAsyncStatus_Success, "cannot read a buffer back");
    *(bool *)done = true;
}

static void on_error(const WGPUDevice *from, WGPUErrorType type, WGPUStringView message,
                     void *unused, void *also_unused)
{
    (void)from, (void)type, (void)unused, (void)also_unused;
    fprintf(stderr, "webgpu: %.*s\n", (int)message.length, message.data);
    exit(1);
}

static void open_device(WGPUSurface surface)
{
    const WGPUCallbackMode mode = WGPUCallbackMode_AllowProcessEvents;
    const WGPURequestAdapterOptions options = {.featureLevel = WGPUFeatureLevel_Core,
                                               .powerPreference =
                                                   WGPUPowerPreference_HighPerformance,
                                               .compatibleSurface = surface};
    WGPUAdapter adapter = NULL;
    wgpuInstanceRequestAdapter(
        instance, &options,
        (WGPURequestAdapterCallbackInfo){NULL, mode, on_adapter, &adapter, NULL});
    while (!adapter)
        wgpuInstanceProcessEvents(instance);
    const WGPUDeviceDescriptor core = {.uncapturedErrorCallbackInfo.callback = on_error};
    wgpuAdapterRequestDevice(adapter, &core,
                             (WGPURequestDeviceCallbackInfo){NULL, mode, on_device, &device, NULL});
    while (!device)
        wgpuInstanceProcessEvents(instance);
    queue = wgpuDeviceGetQueue(device);
}

static void resize_target(Target *target, int width, int height)
{
    WGPUTextureView *views[] = {&target->color, &target->depth};
    for (int i = 0; i < 2; i++) {
        WGPUTexture texture =
            create_texture(i ? DEPTH_FORMAT : COLOR_FORMAT, WGPUTextureUsage_RenderAttachment,
                           width, height, 1, SAMPLES);
        if (*views[i])
            wgpuTextureViewRelease(*views[i]);
        *views[i] = wgpuTextureCreateView(texture, NULL);
        wgpuTextureRelease(texture); // the view keeps it alive
    }
}

static GLFWwindow *open_window(WGPUSurface *surface)
{
#ifdef GLFW_PLATFORM_X11 // GLFW 3.4 could choose Wayland
    glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
    require(glfwInit(), "there is no display; `./webgpu FILE.png` needs none");
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    GLFWwindow *window = glfwCreateWindow(WIDTH, HEIGHT, "webgpu", NULL, NULL);
    require(window, "cannot open a window");
    glfwSetInputMode(window, GLFW_STICKY_KEYS, GLFW_TRUE);
    const WGPUSurfaceSourceXlibWindow x11 = {{.sType = WGPUSType_SurfaceSourceXlibWindow},
                                             glfwGetX11Display(),
                                             glfwGetX11Window(window)};
    *surface =
        wgpuInstanceCreateSurface(instance, &(WGPUSurfaceDescriptor){.nextInChain = &x11.chain});
    return window;
}

static void show_window(Scene *scene)
{
    WGPUSurface surface;
    GLFWwindow *window = open_window(&surface);
    open_device(surface);
    const Renderer renderer = create_renderer(scene);
    WGPUSurfaceConfiguration shown = {.device = device,
                                      .format = COLOR_FORMAT,
                                      .usage = WGPUTextureUsage_RenderAttachment,
                                      .presentMode = WGPUPresentMode_Fifo};
    Target target = {0};
    while (!glfwWindowShouldClose(window) && !glfwGetKey(window, GLFW_KEY_ESCAPE)) {
        int width, height;
        glfwGetFramebufferSize(window, &width, &height);
        if ((uint32_t)width != shown.width || (uint32_t)height != shown.height) {
            shown.width = (uint32_t)width;
            shown.height = (uint32_t)height;
            wgpuSurfaceConfigure(surface, &shown);
            resize_target(&target, width, height);
        }
        WGPUSurfaceTexture next = {0};
        wgpuSurfaceGetCurrentTexture(surface, &next);
        if (next.texture) {
            const Frame frame =
                fly(glfwGetTime(), width, height, glfwGetKey(window, GLFW_KEY_SPACE));
            draw_frame(&renderer, &frame, target, next.texture, !glfwGetKey(window, GLFW_KEY_B));
            wgpuSurfacePresent(surface);
            wgpuTextureRelease(next.texture);
        } else {
            shown.width = 0; // the surface is out of date: configure it again
        }
        glfwPollEvents();
    }
    wgpuSurfaceRelease(surface);
    glfwTerminate();
}

// Waits for the GPU, and copies the buffer to `data`. The buffer is then released.
static void read_buffer(WGPUBuffer buffer, void *data, size_t size)
{
    bool done = false;
    wgpuBufferMapAsync(buffer, WGPUMapMode_Read, 0, size,
                       (WGPUBufferMapCallbackInfo){NULL, WGPUCallbackMode_AllowProcessEvents,
                                                   on_mapped, &done, NULL});
    while (!done)
        wgpuInstanceProcessEvents(instance);
    memcpy(data, wgpuBufferGetConstMappedRange(buffer, 0, size), size);
    wgpuBufferRelease(buffer);
}

// As RGBA. A row must be a multiple of 256 bytes.
static void read_pixels(WGPUTexture picture, uint8_t *pixels)
{
    const WGPUExtent3D size = {wgpuTextureGetWidth(picture), wgpuTextureGetHeight(picture), 1};
    const size_t bytes = (size_t)size.width * size.height * 4;
    const WGPUTexelCopyTextureInfo from = {picture, .aspect = WGPUTextureAspect_All};
    const WGPUTexelCopyBufferInfo to = {{0, size.width * 4, size.height},
                                        create_buffer(bytes, NULL, WGPUBufferUsage_MapRead)};
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(device, NULL);
    wgpuCommandEncoderCopyTextureToBuffer(encoder, &from, &to, &size);
    submit(encoder);
    read_buffer(to.buffer, pixels, bytes);
    for (size_t i = 0; i < bytes; i += 4) {
        const uint8_t blue = pixels[i];
        pixels[i] = pixels[i + 2];
        pixels[i + 2] = blue;
    }
}

static WGPUTexture create_picture(int width, int height)
{
    return create_texture(COLOR_FORMAT,
                          WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc, width,
                          height, 1, 1);
}

static void save_picture(Scene *scene, const char *path)
{
    static uint8_t pixels[HEIGHT * WIDTH * 4];
    open_device(NULL);
    const Renderer renderer = create_renderer(scene);
    const Frame frame = fly(0, WIDTH, HEIGHT, false);
    Target target = {0};
    resize_target(&target, WIDTH, HEIGHT);
    WGPUTexture picture = create_picture(WIDTH, HEIGHT);
    draw_frame(&renderer, &frame, target, picture, true);
    read_pixels(picture, pixels);
    require(stbi_write_png(path, WIDTH, HEIGHT, 4, pixels, 0), "cannot write the picture");
}

int main(int argc, char **argv)
{
    static Scene scene;
    require(argc == 1 || (argc == 2 && argv[1][0] != '-'), "usage: webgpu [FILE.png]");
    build_scene(&scene);
    instance = wgpuCreateInstance(NULL);
    if (argc == 2)
        save_picture(&scene, argv[1]);
    else
        show_window(&scene);
    return 0;
}
