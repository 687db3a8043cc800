// What the viewer's files share.
#pragma once

#include "app/inspect/inspect.h"
#include "app/loader.h"
#include "app/viewer/overlay/canvas.h"
#include "app/viewer/overlay/history.h"
#include "app/viewer/pace.h"
#include "app/viewer/viewer.h"
#include "app/viewer/window.h"

typedef struct {
    Error text;
    Color color;
    double until;
    bool is_news; // and not just the answer to a key, so it shows without the overlay too
} Notice;

typedef struct {
    const ViewerRequest *request;
    Window window;
    Programs programs;
    Canvas canvas;

    // The scene
    LoadedScene *loaded; // NULL until the first has loaded
    char *name;
    Loader *loader;  // while another is on its way
    bool is_dropped; // of that one
    Pace pace;

    // What the user has chosen
    Settings settings;
    uint32_t hi_z_level;
    Pilot pilot;
    Camera home, frozen;
    float home_distance;
    Show show_before_freezing;
    bool paused, half_resolution;
    bool overlay_hidden, lists_keys, lists_commands, wants_screenshot;
    int zoom; // of the overlay, in steps

    double seconds; // of the animation
    uint32_t frames;
    History history;
    Notice notice;
    Error frame_problem, shader_problem; // shown for as long as they last
    char title[256];
} Viewer;

// state.c
void viewer_say(Viewer *v, const char *format, ...) PRINTF_LIKE(2);
void viewer_announce(Viewer *v, const char *text, Color color); // for longer, and on standard error
void viewer_set_show(Viewer *v, Show show);
Camera viewer_observer(const Viewer *v, const CameraRequest *request); // of the frozen camera
Viewpoint viewer_viewpoint(const Viewer *v);
Inspection viewer_inspection(const Viewer *v);
float viewer_aspect(const Viewer *v);

// scenes.c
void scenes_open_first(Viewer *v);
bool scenes_update(Viewer *v, Error *error); // false if there is no scene to go on with
void scenes_keep_pace(Viewer *v, const FrameReport *report);

// keys.c
void press_key(Viewer *v, uint32_t key);
void paint_keys(Canvas *canvas);

// present.c
void present(Viewer *v);
