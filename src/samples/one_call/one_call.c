// 100,000 objects of many meshes and materials, culled by the GPU and drawn by one call.
//
//   ./one_call            flies over an island. Hold Space to see the culling from behind
//   ./one_call FILE.png   saves the first frame, and needs no display
//
// Most renderers loop over their objects on the CPU: test one, bind its mesh and textures, draw
// it. Here the scene stays in GPU buffers, and the GPU runs that loop itself, in three steps.
// Objects with the same mesh and material form a batch, which one instanced command can draw.
// Take eight objects in batches A, B and C, of which the camera sees objects 0, 3 and 7:
//
//                           objects     0:A  1:B  2:A  3:C  4:B  5:C  6:C  7:A
//
//   1. cull.comp            visible     [ 7  0  . ]   [ .  . ]   [ 3  .  . ]
//      lists the survivors  counts        A: 2          B: 0       C: 1
//
//   2. write_commands.comp  commands    { A's mesh, 2 instances, from visible[0] }
//      skips empty batches              { C's mesh, 1 instance,  from visible[5] }
//                           draw_count  2
//
//   3. glMultiDrawElementsIndirectCount reads draw_count, and runs that many commands.
//
// The CPU never learns what is visible. So it never waits for the GPU, and its work in a frame is
// the same few calls for any scene. They are in draw_frame; all that comes before it runs once.

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include <glad/gl.h>

#include <GLFW/glfw3.h>
#include <cglm/cglm.h>
#include <stb/stb_image_write.h>

#include "shaders.h" // the shader files as strings, written by the Makefile

// ---- The records. common.glsl declares the same ones, and the two must agree byte for byte.

typedef struct {
    vec3 position;
    vec2 uv;
} Vertex;

typedef struct {
    mat4 model;
    vec4 sphere; // the centre and radius of its bounds, in world space
    uint32_t batch;
    float sunlight, unused[2]; // GLSL pads a struct that holds a vec4 to a multiple of 16 bytes
} Object;

typedef struct {
    uint32_t index_count, first_index; // its mesh, as a range of the one index buffer
    int32_t base_vertex;               // added to each of those indices
    uint32_t material;
    uint32_t first_visible; // where its range of `visible` starts
} Batch;

typedef struct {
    uint64_t handle; // of its texture
    float gloss, glow;
} Material;

// GL fixes the first five fields. The draw call takes a stride, so fields of our own can follow.
typedef struct {
    uint32_t index_count, instance_count, first_index;
    int32_t base_vertex;
    uint32_t base_instance, material;
} Command;

// All that the CPU sends in a frame.
typedef struct {
    mat4 view_projection;
    vec4 planes[6], eye, sun;
} Frame;

// Your own scene goes here. This one gives build_scene, which fills arrays of those records, and
// fly, which moves the camera. It holds no GL and no part of the technique.
#include "island.h"

// ---- Set-up: the whole scene goes to the GPU, once.

typedef struct {
    GLuint cull, write_commands, draw;            // programs
    GLuint frame;                                 // written by the CPU
    GLuint counts, visible, commands, draw_count; // written by the GPU
} Renderer;

static void require(bool condition, const char *complaint)
{
    if (!condition) {
        fprintf(stderr, "one_call: %s\n", complaint);
        exit(1);
    }
}

static void attach_shader(GLuint program, GLenum stage, const char *source)
{
    const char *parts[] = {"#version 450 core\n",
                           GLAD_GL_ARB_bindless_texture ? "#define BINDLESS\n" : "", common_glsl,
                           "#line 1\n", source};
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 5, parts, NULL);
    glCompileShader(shader);
    char log[4096] = "";
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    fputs(log, stderr);
    glAttachShader(program, shader);
}

// A compute program has no `fragment`.
static GLuint create_program(GLenum stage, const char *source, const char *fragment)
{
    const GLuint program = glCreateProgram();
    attach_shader(program, stage, source);
    if (fragment)
        attach_shader(program, GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(program);
    GLint linked;
    char log[4096] = "";
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    require(linked, log);
    return program;
}

static GLuint create_buffer(size_t size, const void *data, GLbitfield flags)
{
    GLuint buffer;
    glCreateBuffers(1, &buffer);
    glNamedBufferStorage(buffer, (GLsizeiptr)size, data, flags);
    return buffer;
}

// A shader storage buffer (SSBO) is an array that any shader can index. `binding` is its number
// in common.glsl.
static GLuint create_storage(GLuint binding, size_t size, const void *data)
{
    const GLuint buffer = create_buffer(size, data, 0);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, buffer);
    return buffer;
}

// One call cannot switch buffers, so all meshes share one vertex buffer and one index buffer.
static void upload_meshes(const Scene *scene)
{
    const GLuint vertices = create_buffer(scene->vertex_count * sizeof(Vertex), scene->vertices, 0);
    const GLuint indices = create_buffer(scene->index_count * sizeof(uint32_t), scene->indices, 0);
    GLuint vertex_array;
    glCreateVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, vertices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), NULL);
    glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, sizeof(Vertex), (void *)offsetof(Vertex, uv));
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
}

// Nor can it switch textures. A bindless texture needs no binding: it has a 64-bit handle, which
// a shader reads from the material table like any other number. Without that extension, each
// material is a layer of one texture array, which forces one size and format on all of them.
static void upload_textures(Scene *scene)
{
    const bool bindless = GLAD_GL_ARB_bindless_texture;
    const GLenum type = bindless ? GL_TEXTURE_2D : GL_TEXTURE_2D_ARRAY;
    for (int i = 0; i < (bindless ? MATERIALS : 1); i++) {
        GLuint texture;
        glCreateTextures(type, 1, &texture);
        glBindTexture(type, texture);
        if (bindless)
            glTexImage2D(type, 0, GL_RGBA8, TEXELS, TEXELS, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                         scene->texels[i]);
        else
            glTexImage3D(type, 0, GL_RGBA8, TEXELS, TEXELS, MATERIALS, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                         scene->texels);
        glTexParameteri(type, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        glTexParameteri(type, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        glTexParameteri(type, GL_TEXTURE_MAX_LEVEL, MIP_LEVELS - 1);
        glGenerateMipmap(type);
        if (bindless) {
            // Taking a handle freezes the texture's settings. GL cannot tell which handles a draw
            // will use, so each must be made resident first.
            scene->materials[i].handle = glGetTextureHandleARB(texture);
            glMakeTextureHandleResidentARB(scene->materials[i].handle);
        }
    }
}

// Each batch gets a range of `visible` with room for all of its objects, so none can overflow.
static void reserve_ranges(Scene *scene)
{
    uint32_t sizes[BATCHES] = {0};
    for (int i = 0; i < OBJECTS; i++)
        sizes[scene->objects[i].batch]++;
    for (int i = 1; i < BATCHES; i++)
        scene->batches[i].first_visible = scene->batches[i - 1].first_visible + sizes[i - 1];
}

static Renderer create_renderer(Scene *scene)
{
    upload_meshes(scene);
    upload_textures(scene);
    reserve_ranges(scene);
    create_storage(0, sizeof scene->objects, scene->objects);
    create_storage(1, sizeof scene->batches, scene->batches);
    create_storage(2, sizeof scene->materials, scene->materials);
    const Renderer renderer = {
        .cull = create_program(GL_COMPUTE_SHADER, cull_comp, NULL),
        .write_commands = create_program(GL_COMPUTE_SHADER, write_commands_comp, NULL),
        .draw = create_program(GL_VERTEX_SHADER, draw_vert, draw_frag),
        .frame = create_buffer(sizeof(Frame), NULL, GL_DYNAMIC_STORAGE_BIT),
        .counts = create_storage(3, BATCHES * sizeof(uint32_t), NULL),
        .visible = create_storage(4, OBJECTS * sizeof(uint32_t), NULL),
        .commands = create_storage(5, BATCHES * sizeof(Command), NULL),
        .draw_count = create_buffer(sizeof(uint32_t), NULL, 0),
    };
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, renderer.frame);

    // This is the heart of it. Two buffers are each bound twice: where a shader writes them, and
    // where the draw call reads its arguments.
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, renderer.commands); // also storage buffer 5
    glBindBufferBase(GL_ATOMIC_COUNTER_BUFFER, 0, renderer.draw_count);
    glBindBuffer(GL_PARAMETER_BUFFER, renderer.draw_count);

    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    return renderer;
}

// ---- A frame.

// GL does not wait for a shader's writes unless a barrier asks it to. A barrier's bits name how the
// data will be used next, not how it was written. A missing bit often works on one GPU and
// flickers on another.
static void draw_frame(const Renderer *renderer, const Frame *frame, int width, int height)
{
    // Send the camera and zero the counters, after the last frame's shaders are done with them.
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT);
    glNamedBufferSubData(renderer->frame, 0, sizeof *frame, frame);
    glClearNamedBufferData(renderer->counts, GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, NULL);
    glClearNamedBufferData(renderer->draw_count, GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, NULL);

    // Step 1: a thread for each object, in work groups of 64.
    glUseProgram(renderer->cull);
    glUniform1ui(0, OBJECTS);
    glDispatchCompute((OBJECTS + 63) / 64, 1, 1);

    // Step 2: a thread for each batch. It reads the counts from a storage buffer.
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    glUseProgram(renderer->write_commands);
    glUniform1ui(0, BATCHES);
    glDispatchCompute((BATCHES + 63) / 64, 1, 1);

    // Step 3: the call reads the commands and their count, and draw.vert reads storage buffers.
    glMemoryBarrier(GL_COMMAND_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT);
    glViewport(0, 0, width, height);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glUseProgram(renderer->draw);
    glMultiDrawElementsIndirectCount(GL_TRIANGLES, GL_UNSIGNED_INT,
                                     NULL,    // the offset of the commands in their buffer
                                     0,       // the offset of the count in its buffer
                                     BATCHES, // the most that the count can be
                                     sizeof(Command));
}

// ---- A window or a file to draw into. The technique ends here.

enum { WIDTH = 1280, HEIGHT = 720, SAMPLES = 4 };

static void load_gl(GLADloadfunc load)
{
    require(gladLoadGL(load) && GLAD_GL_ARB_indirect_parameters &&
                GLAD_GL_ARB_shader_draw_parameters,
            "the driver lacks GL_ARB_indirect_parameters or GL_ARB_shader_draw_parameters");
    if (!GLAD_GL_VERSION_4_6) // before 4.6, the call had the extension's name
        glMultiDrawElementsIndirectCount = glMultiDrawElementsIndirectCountARB;
}

static GLFWwindow *open_window(bool visible)
{
    require(glfwInit(), "there is no display; `./one_call FILE.png` needs none");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_SAMPLES, SAMPLES);
    glfwWindowHint(GLFW_VISIBLE, visible);
    GLFWwindow *window = glfwCreateWindow(WIDTH, HEIGHT, "one_call", NULL, NULL);
    require(window, "cannot open a window with OpenGL 4.5");
    glfwSetInputMode(window, GLFW_STICKY_KEYS, GLFW_TRUE); // a slow frame must not miss a key
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    load_gl(glfwGetProcAddress);
    return window;
}

static void show_window(Scene *scene)
{
    GLFWwindow *window = open_window(true);
    const Renderer renderer = create_renderer(scene);
    while (!glfwWindowShouldClose(window) && !glfwGetKey(window, GLFW_KEY_ESCAPE)) {
        int width, height;
        glfwGetFramebufferSize(window, &width, &height);
        const Frame frame = fly(glfwGetTime(), width, height, glfwGetKey(window, GLFW_KEY_SPACE));
        draw_frame(&renderer, &frame, width, height);
        glFlush(); // without it, zink on Mesa 26 skips the resolve of the samples
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
    glfwTerminate();
}

#ifdef _WIN32
#define open_device() open_window(false)
#else
#include <EGL/egl.h>
#include <EGL/eglext.h>

// GLFW needs a display, and EGL does not. This takes the first device that has OpenGL 4.5.
static void open_device(void)
{
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE};
    PFNEGLQUERYDEVICESEXTPROC query_devices =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[16];
    EGLint count = 0;
    require(query_devices && query_devices(16, devices, &count), "EGL finds no driver");
    for (int i = 0; i < count && !eglGetCurrentContext(); i++) {
        EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL);
        if (eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API))
            eglMakeCurrent(display, NULL, NULL, eglCreateContext(display, NULL, NULL, version));
    }
    require(eglGetCurrentContext(), "no device has OpenGL 4.5");
    load_gl(eglGetProcAddress);
}
#endif

static GLuint create_target(int width, int height, int samples)
{
    GLuint target, images[2];
    glCreateRenderbuffers(2, images);
    glNamedRenderbufferStorageMultisample(images[0], samples, GL_RGBA8, width, height);
    glNamedRenderbufferStorageMultisample(images[1], samples, GL_DEPTH_COMPONENT24, width, height);
    glCreateFramebuffers(1, &target);
    glNamedFramebufferRenderbuffer(target, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, images[0]);
    glNamedFramebufferRenderbuffer(target, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, images[1]);
    return target;
}

static void read_pixels(GLuint target, GLuint resolved, int width, int height, uint8_t *pixels)
{
    glFlush(); // for zink, as in show_window
    glBlitNamedFramebuffer(target, resolved, 0, 0, width, height, 0, 0, width, height,
                           GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    require(glGetError() == GL_NO_ERROR, "the driver reported an error");
}

static void save_picture(Scene *scene, const char *path)
{
    static uint8_t pixels[HEIGHT * WIDTH * 4];
    open_device();
    const Renderer renderer = create_renderer(scene);
    const Frame frame = fly(0, WIDTH, HEIGHT, false);
    const GLuint target = create_target(WIDTH, HEIGHT, SAMPLES);
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    glClipControl(GL_UPPER_LEFT, GL_NEGATIVE_ONE_TO_ONE); // a PNG's first row is the top one
    draw_frame(&renderer, &frame, WIDTH, HEIGHT);
    read_pixels(target, create_target(WIDTH, HEIGHT, 0), WIDTH, HEIGHT, pixels);
    require(stbi_write_png(path, WIDTH, HEIGHT, 4, pixels, 0), "cannot write the picture");
}

int main(int argc, char **argv)
{
    static Scene scene;
    require(argc == 1 || (argc == 2 && argv[1][0] != '-'), "usage: one_call [FILE.png]");
    build_scene(&scene);
    if (argc == 2)
        save_picture(&scene, argv[1]);
    else
        show_window(&scene);
    return 0;
}
