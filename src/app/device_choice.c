#include "app/device_choice.h"

#include <string.h>

#include "base/memory.h"

enum { NO_DEVICE = -1 };

typedef struct {
    const DeviceList *devices;
    char *window;            // its renderer, or NULL if it is not known
    int device;              // that is open
    const Capabilities *can; // of that one
    int refused_gpu;         // the first
    Error refusal;           // of that one
} Search;

static bool open_gpu(Search *search, int device)
{
    Error why;
    search->device = device;
    search->can = search->devices->open(search->devices->state, device, &why);
    if (search->can && search->can->software) { // Mesa's stand-in for a driver that it lacks
        error_set(&why, "it has no driver, and would be emulated");
        search->can = NULL;
    }
    if (!search->can && search->refused_gpu == NO_DEVICE) {
        search->refused_gpu = device;
        search->refusal = why;
    }
    return search->can;
}

static bool is_window(const Search *search)
{
    return search->window && strcmp(search->window, search->can->renderer) == 0;
}

// The window's, or else the first that works.
static bool open_best_gpu(Search *search)
{
    int first = NO_DEVICE;
    for (int i = 0; i < search->devices->count; i++) {
        if (search->devices->kinds[i] != DEVICE_GPU || !open_gpu(search, i))
            continue;
        if (!search->window || is_window(search))
            return true;
        first = first == NO_DEVICE ? i : first;
    }
    return first != NO_DEVICE && open_gpu(search, first);
}

static bool open_software(Search *search, Error *error)
{
    const DeviceList *devices = search->devices;
    for (search->device = 0; search->device < devices->count; search->device++)
        if (devices->kinds[search->device] == DEVICE_SOFTWARE &&
            (search->can = devices->open(devices->state, search->device, error)))
            return true;
    return false;
}

static DeviceChoice explain(const Search *search, int gpus)
{
    const Capabilities *can = search->can;
    DeviceChoice choice = {.reason = gpus == 0           ? "no GPU was found"
                                     : can->software     ? "no GPU works"
                                     : gpus == 1         ? "it is the only GPU"
                                     : is_window(search) ? "the window uses it too"
                                                         : "it is the first GPU that works"};
    // Two software drivers are no change of GPU.
    const bool window_differs = search->window && !is_window(search) &&
                                !(can->software && renderer_is_software(search->window));
    if (search->refused_gpu != NO_DEVICE && (can->software || !is_window(search)))
        error_set(&choice.note, "using %s, because device %d was refused: %s", can->renderer,
                  search->refused_gpu, search->refusal.text);
    else if (window_differs)
        error_set(&choice.note, "using %s, because %s; the window would use %s", can->renderer,
                  choice.reason, search->window);
    else if (gpus > 1)
        error_set(&choice.note, "using %s, because %s; `onedraw doctor` lists the other GPUs",
                  can->renderer, choice.reason);
    return choice;
}

bool choose_device(const DeviceList *devices, DeviceChoice *choice, Error *error)
{
    int gpus = 0;
    for (int i = 0; i < devices->count; i++)
        gpus += devices->kinds[i] == DEVICE_GPU;
    // Asking the display takes a hidden window, and a lone GPU is right whatever the answer.
    Search search = {devices, gpus == 1 ? NULL : devices->window_renderer(),
                     .refused_gpu = NO_DEVICE};
    const bool ok = open_best_gpu(&search) || open_software(&search, error);
    if (ok)
        *choice = explain(&search, gpus);
    else if (search.refused_gpu != NO_DEVICE)
        *error = search.refusal;
    free(search.window);
    return ok;
}
