// The parts of the game that know nothing of onedraw: its ring, and drawing without a window.
#pragma once

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include <glad/gl.h>

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stb/stb_image_write.h>

enum { RING_VERTICES = 2 * 65 };

static void require(bool condition, const char *complaint)
{
    if (!condition) {
        fprintf(stderr, "embed: %s\n", complaint);
        exit(1);
    }
}

static void add_shader(GLuint program, GLenum stage, const char *text)
{
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

// A flat ring, as one triangle strip. Uniform 0 is its matrix.
static void set_up_ring(void)
{
    const GLuint program = glCreateProgram();
    add_shader(program, GL_VERTEX_SHADER,
               "#version 450\n layout(location = 0) uniform mat4 ring; void main() {"
               "  float angle = gl_VertexID / 2 * radians(360.0 / 64);"
               "  vec3 at = vec3(cos(angle), 0, sin(angle)) * (1.4 + gl_VertexID % 2 * 0.3);"
               "  gl_Position = ring * vec4(at, 1); }");
    add_shader(program, GL_FRAGMENT_SHADER,
               "#version 450\n out vec4 color; void main() { color = vec4(0.4, 1, 1, 1); }");
    glLinkProgram(program);
    glUseProgram(program);
    GLuint no_vertices;
    glCreateVertexArrays(1, &no_vertices);
    glBindVertexArray(no_vertices);
    glEnable(GL_DEPTH_TEST);
}

// GLFW needs a display, and EGL does not. This takes the first device that has OpenGL 4.5.
static void open_without_display(void)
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
}

static GLuint create_framebuffer(int width, int height)
{
    GLuint framebuffer, images[2];
    glCreateRenderbuffers(2, images);
    glNamedRenderbufferStorage(images[0], GL_RGBA8, width, height);
    glNamedRenderbufferStorage(images[1], GL_DEPTH_COMPONENT24, width, height);
    glCreateFramebuffers(1, &framebuffer);
    glNamedFramebufferRenderbuffer(framebuffer, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, images[0]);
    glNamedFramebufferRenderbuffer(framebuffer, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, images[1]);
    return framebuffer;
}

// The one that is bound.
static void save_framebuffer(const char *path, int width, int height)
{
    void *pixels = calloc((size_t)width * (size_t)height, 4);
    require(pixels, "out of memory");
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    require(glGetError() == GL_NO_ERROR, "the driver reported an error");
    stbi_flip_vertically_on_write(1);
    require(stbi_write_png(path, width, height, 4, pixels, 0), "cannot write the picture");
    free(pixels);
}
