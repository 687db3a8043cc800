#include "app/headless.h"

#include <string.h>

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include "base/memory.h"

typedef struct {
    EGLDeviceEXT handles[32];
    EGLint count;
} Devices;

static Devices list_devices(void)
{
    Devices devices = {0};
    PFNEGLQUERYDEVICESEXTPROC query =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    if (!query || !query(LENGTH(devices.handles), devices.handles, &devices.count))
        devices.count = 0;
    return devices;
}

static bool is_software(EGLDeviceEXT device)
{
    PFNEGLQUERYDEVICESTRINGEXTPROC query =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    const char *extensions = query ? query(device, EGL_EXTENSIONS) : NULL;
    return extensions && strstr(extensions, "EGL_MESA_device_software");
}

static EGLContext create_context(EGLDisplay display, int version, bool checks_bounds)
{
    const bool robust =
        strstr(eglQueryString(display, EGL_EXTENSIONS), "create_context_robustness");
    // clang-format off
    const EGLint attributes[] = {
        EGL_CONTEXT_MAJOR_VERSION, version / 10,
        EGL_CONTEXT_MINOR_VERSION, version % 10,
        EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        robust ? EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY : EGL_NONE, EGL_LOSE_CONTEXT_ON_RESET,
        EGL_CONTEXT_OPENGL_ROBUST_ACCESS, checks_bounds,
        EGL_NONE};
    // clang-format on
    return eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
}

static bool open_device(Headless *headless, const Devices *devices, int device, Shaders shaders,
                        Error *error)
{
    EGLDisplay display =
        eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices->handles[device], NULL);
    *headless = (Headless){.device = device, .display = display};
    if (eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API))
        for (size_t i = 0; !headless->context && i < LENGTH(GL_VERSIONS_TO_TRY); i++)
            headless->context =
                create_context(display, GL_VERSIONS_TO_TRY[i], shaders == ANY_SHADERS);

    const bool current = headless->context &&
                         eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, headless->context);
    if (!current)
        error_set(
            error,
            "device %d gives no OpenGL core context (EGL error 0x%x); onedraw needs OpenGL 4.5",
            device, (unsigned)eglGetError());
    if (current && gl_adopt(&headless->gl, eglGetProcAddress, error)) {
        gl_own(&headless->gl);
        return true;
    }
    headless_close(headless);
    return false;
}

int headless_device_count(void)
{
    return list_devices().count;
}

bool headless_open(Headless *headless, int device, Shaders shaders, Error *error)
{
    const Devices devices = list_devices();
    if (devices.count == 0)
        return failure(error,
                       "EGL finds no OpenGL driver; without a GPU, install Mesa (`make setup`)");
    if (device >= devices.count)
        return failure(error, "there is no device %d; `onedraw doctor` lists the %d here", device,
                       devices.count);
    if (device != BEST_DEVICE)
        return open_device(headless, &devices, device, shaders, error);

    for (int software = 0; software < 2; software++)
        for (int i = 0; i < devices.count; i++)
            if (is_software(devices.handles[i]) == software &&
                open_device(headless, &devices, i, shaders, error))
                return true;
    return false;
}

// The display stays initialised: terminating it unloads the driver, whose threads may still run.
void headless_close(Headless *headless)
{
    if (headless->context) {
        eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(headless->display, headless->context);
    }
    headless->context = NULL;
}
