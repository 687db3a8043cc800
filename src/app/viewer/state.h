// What the viewer's files share.
#pragma once

#include "app/inspect/inspect.h"
#include "app/loader.h"
#include "app/scene/flight.h"
#include "app/viewer/overlay/panels.h"
#include "app/viewer/pace.h"
#include "app/viewer/selection.h"
#include "app/viewer/viewer.h"
#include "app/viewer/window.h"

typedef struct {
    Error text;
    Color color;
    double until;
    bool is_news; // and not just the answer to a key, so it shows without the overlay too
} Notice;

// Places are in pixels. All but the first is about the latest press of a button.
typedef struct {
    vec2s at, pressed_at;
    double pressed_time;
    bool is_down, is_left, is_double, is_dragging;
    Control held; // none for the scene
} Mouse;

typedef enum {
    SLIDER_LOD_ERROR,
    SLIDER_DISTANCE,
    SLIDER_SUN_BEARING,
    SLIDER_SUN_HEIGHT,
    SLIDER_EXPOSURE,
    SLIDER_TIME,
    SLIDER_COUNT
} Slider;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): there is one, in order of its subjects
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
    double animation_duration;

    // What the user has chosen
    Settings settings;
    uint32_t hi_z_level;
    Pilot pilot;
    Camera home, frozen;
    float home_distance;
    Show show_before_freezing;
    bool paused, half_resolution, has_moved_sun, wants_screenshot;
    Selection selection;
    bool flies_to_selection; // once it is known

    // The overlay
    bool overlay_hidden, lists_keys, lists_commands, shows_sliders, is_finding;
    int zoom; // in steps
    Mouse mouse;
    Menu menu;
    Scroll scrolls[LIST_COUNT];
    Finder finder;
    bool takes_first_found;  // as soon as there is one
    const LoggedDraw *draws; // the command log's
    bool points_at_commands, seeks_command;

    // Flights
    const CameraPath *path; // the scene's or the recorded one, or NULL
    float path_fov;
    bool follows_path, is_recording;
    Flight flight;
    CameraPath recorded;

    double seconds; // of the animation
    double clock;   // it runs while that is paused too
    uint32_t frames;
    History history;
    Notice notice;
    Error frame_problem, shader_problem; // shown for as long as they last
    char title[640];
} Viewer;

// What a key does. `value` is the key's own. With Shift it is negated, so that cycles run
// backwards.
typedef void Action(Viewer *v, int value);

// state.c
void viewer_say(Viewer *v, const char *format, ...) PRINTF_LIKE(2);
void viewer_announce(Viewer *v, const char *text, Color color); // for longer, and on standard error
void viewer_set_show(Viewer *v, Show show);
Camera viewer_observer(const Viewer *v, const CameraRequest *request); // of the frozen camera
Viewpoint viewer_viewpoint(const Viewer *v);
Inspection viewer_inspection(const Viewer *v);
float viewer_aspect(const Viewer *v);
Camera *viewer_culling_camera(Viewer *v);
bool viewer_has_picture(const Viewer *v);
const Explanation *viewer_explanation(const Viewer *v); // NULL while nothing is selected
bool viewer_holds_commands(const Viewer *v);            // their order changes from frame to frame
void free_file_name(char *name, size_t size, const char *ending); // onedraw-001.png, or the next

// scenes.c
void scenes_open_first(Viewer *v);
bool scenes_update(Viewer *v, Error *error); // false if there is no scene to go on with
void scenes_close(Viewer *v);                // with all that refers to the one that is up
void scenes_keep_pace(Viewer *v, const FrameReport *report);

// keys.c
void press_key(Viewer *v, uint32_t key);
void paint_keys(Canvas *canvas);

// mouse.c. It adds to the window's steering.
void use_mouse(Viewer *v, const Event *event, double frame_seconds);

// sliders.c
void sliders_read(const Viewer *v, SliderFace faces[SLIDER_COUNT]);
void slider_move(Viewer *v, Slider slider, float share);
double viewer_duration(const Viewer *v); // of the path that is followed, or else of the animation

// choosing.c
Action switch_finder, fly_to_selection;
bool type_in_finder(Viewer *v, uint32_t key); // false for a key that is not for typing
void choose_found(Viewer *v, uint32_t index);
void update_choosing(Viewer *v);

// flights.c
Action switch_recording, switch_playing;
void update_flights(Viewer *v);
void flights_end(Viewer *v);               // saves a recording that is under way
void flights_take(Viewer *v, Scene *from); // plays a dropped file's path in the scene that is up

// overlay.c
void paint_overlay(Viewer *v, bool with_messages);

// present.c
void present(Viewer *v);
