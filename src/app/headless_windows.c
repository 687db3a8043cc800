// Windows has no EGL, and WGL gives no context without a window. So this is a hidden window, on the
// GPU that the viewer's window gets too.
#include "app/headless.h"

#include <GLFW/glfw3.h>

#include "base/memory.h"

int headless_device_count(void)
{
    return 1;
}

// The one device is the window's, and what it is shows only once it is open.
bool headless_device_is_gpu(int device)
{
    (void)device;
    return false;
}

static GLFWwindow *create_hidden_window(Shaders shaders)
{
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    if (shaders == ANY_SHADERS)
        glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_LOSE_CONTEXT_ON_RESET);
    GLFWwindow *window = NULL;
    for (size_t i = 0; !window && i < LENGTH(GL_VERSIONS_TO_TRY); i++) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, GL_VERSIONS_TO_TRY[i] / 10);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, GL_VERSIONS_TO_TRY[i] % 10);
        window = glfwCreateWindow(16, 16, "onedraw", NULL, NULL);
    }
    glfwDefaultWindowHints();
    return window;
}

bool headless_open(Headless *headless, int device, Shaders shaders, Error *error)
{
    if (device > 0)
        return failure(error, "there is no device %d; Windows' graphics settings choose the GPU",
                       device);
    *headless = (Headless){.context = glfwInit() ? create_hidden_window(shaders) : NULL,
                           .reason = "Windows gives it to the window too"};
    if (!headless->context) {
        const char *cause = NULL;
        glfwGetError(&cause);
        return failure(error, "no OpenGL 4.5 driver (%s); install the one from your GPU's maker",
                       cause ? cause : "no reason given");
    }
    glfwMakeContextCurrent(headless->context);
    if (!gl_adopt(&headless->gl, glfwGetProcAddress, error)) {
        headless_close(headless);
        return false;
    }
    gl_own(&headless->gl);
    return true;
}

void headless_close(Headless *headless)
{
    if (headless->context)
        glfwDestroyWindow(headless->context);
    headless->context = NULL;
}
