#include "app/headless.h"

#include <string.h>

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include "app/device_choice.h"
#include "app/viewer/window.h"
#include "base/memory.h"

typedef struct {
    EGLDeviceEXT handles[MOST_DEVICES];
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

// Empty if the device has none.
static const char *device_string(EGLDeviceEXT device, EGLint name)
{
    PFNEGLQUERYDEVICESTRINGEXTPROC query =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    const char *text = query ? query(device, name) : NULL;
    return text ? text : "";
}

static DeviceKind kind_of(const Devices *devices, int device)
{
    if (strstr(device_string(devices->handles[device], EGL_EXTENSIONS), "EGL_MESA_device_software"))
        return DEVICE_SOFTWARE;
    const char *file = device_string(devices->handles[device], EGL_DRM_DEVICE_FILE_EXT);
    for (int i = 0; *file && i < device; i++)
        if (strcmp(file, device_string(devices->handles[i], EGL_DRM_DEVICE_FILE_EXT)) == 0)
            return DEVICE_REPEATED;
    return DEVICE_GPU;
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

typedef struct {
    Headless *headless;
    const Devices *devices;
    Shaders shaders;
} Opener;

static const Capabilities *open_instead(void *state, int device, Error *error)
{
    const Opener *opener = state;
    headless_close(opener->headless);
    const bool ok = open_device(opener->headless, opener->devices, device, opener->shaders, error);
    return ok ? &opener->headless->gl.can : NULL;
}

static bool open_best_device(Headless *headless, const Devices *devices, Shaders shaders,
                             Error *error)
{
    Opener opener = {headless, devices, shaders};
    DeviceList list = {devices->count, .open = open_instead, .window_renderer = display_renderer,
                       .state = &opener};
    for (int i = 0; i < devices->count; i++)
        list.kinds[i] = kind_of(devices, i);
    *headless = (Headless){0};
    DeviceChoice choice;
    if (!choose_device(&list, &choice, error)) {
        headless_close(headless);
        return false;
    }
    headless->reason = choice.reason;
    if (choice.note.text[0])
        report("%s", choice.note.text);
    return true;
}

int headless_device_count(void)
{
    return list_devices().count;
}

bool headless_device_is_gpu(int device)
{
    const Devices devices = list_devices();
    return device < devices.count && kind_of(&devices, device) == DEVICE_GPU;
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
    if (device == BEST_DEVICE)
        return open_best_device(headless, &devices, shaders, error);
    const bool ok = open_device(headless, &devices, device, shaders, error);
    headless->reason = "--device names it";
    return ok;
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
