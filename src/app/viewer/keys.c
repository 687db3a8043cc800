// Every key: what it does, and its line in the list that H shows.
#include "app/viewer/state.h"

#include <stdio.h>
#include <string.h>

#include "app/methods/methods.h"
#include "lib/world/textures/textures.h"

static const char *on_or_off(bool on)
{
    return on ? "on" : "off";
}

static int cycled(int index, int step, int count)
{
    index += step;
    return index < 0 ? count - 1 : index < count ? index : 0;
}

static int count_names(const char *const *names)
{
    int count = 0;
    while (names[count])
        count++;
    return count;
}

static void switch_core(Viewer *v, int value)
{
    (void)value;
    Settings *settings = &v->settings;
    const bool was_core = settings_are_core(settings);
    settings->method = &MULTIDRAW;
    settings->cull = was_core ? CULL_ALL : CULL_CORE;
    settings->shadows = settings->aa = settings->ao = was_core;
    settings->forward = !was_core;
    viewer_say(v, "%s",
               was_core ? "The full pipeline: all culling, shadows and effects"
                        : "The core: frustum and distance culling, and no effects");
}

static void next_method(Viewer *v, int step)
{
    int count = 0, index = 0;
    for (; METHODS[count]; count++)
        index = METHODS[count] == v->settings.method ? count : index;
    do
        index = cycled(index, step, count);
    while (!method_can_run(METHODS[index], v->loaded->renderer, &(Error){""}));
    v->settings.method = METHODS[index];
    viewer_say(v, "Method: %s", METHODS[index]->name);
}

static void switch_culling(Viewer *v, int kind)
{
    const uint32_t bit = 1u << kind;
    Settings all = v->settings;
    all.cull = CULL_ALL;
    if (!(settings_in_use(&all).cull & bit)) {
        viewer_say(v, "%s does no %s culling%s", all.method->name, CULL_NAMES[kind],
                   all.method->cull & bit ? " with this compaction" : "");
        return;
    }
    v->settings.cull ^= bit;
    viewer_say(v, "Culling by %s: %s", CULL_NAMES[kind], on_or_off(v->settings.cull & bit));
}

static void switch_lod(Viewer *v, int value)
{
    (void)value;
    const float asked = v->request->settings.lod_error;
    v->settings.lod_error = v->settings.lod_error > 0 ? 0 : asked > 0 ? asked : 1;
    viewer_say(v, "Levels of detail: %s", on_or_off(v->settings.lod_error > 0));
}

static void switch_shadows(Viewer *v, int value)
{
    (void)value;
    v->settings.shadows ^= true;
    viewer_say(v, "Shadows: %s", on_or_off(v->settings.shadows));
}

static void switch_antialiasing(Viewer *v, int value)
{
    (void)value;
    v->settings.aa ^= true;
    viewer_say(v, "Anti-aliasing: %s", on_or_off(v->settings.aa));
}

static void switch_ambient_occlusion(Viewer *v, int value)
{
    (void)value;
    v->settings.ao ^= true;
    v->settings.forward &= !v->settings.ao; // it needs the depth before the shading
    viewer_say(v, "Ambient occlusion: %s", on_or_off(v->settings.ao));
}

static void step_exposure(Viewer *v, int halves)
{
    v->settings.exposure = glm_clamp(v->settings.exposure + 0.5f * (float)halves, -40, 40);
    viewer_say(v, "Exposure: %+.1f stops", (double)v->settings.exposure);
}

static void switch_textures(Viewer *v, int value)
{
    (void)value;
    Renderer *r = v->loaded->renderer;
    const TextureMode now = v->settings.textures ? v->settings.textures : r->textures.mode;
    const TextureMode other = now == TEXTURES_ARRAY ? TEXTURES_BINDLESS : TEXTURES_ARRAY;
    Error error;
    if (!renderer_use_textures(r, other, &error)) {
        viewer_announce(v, error.text, COLOR_ALARM);
        return;
    }
    v->settings.textures = other;
    viewer_say(v, "Textures: %s", TEXTURE_NAMES[other]);
}

static void next_compaction(Viewer *v, int step)
{
    if (!v->settings.method->can_scan) {
        viewer_say(v, "%s has no choice of compaction", v->settings.method->name);
        return;
    }
    v->settings.compaction =
        (Compaction)cycled((int)v->settings.compaction, step, count_names(COMPACTION_NAMES));
    viewer_say(v, "Compaction: %s", COMPACTION_NAMES[v->settings.compaction]);
}

static void next_show(Viewer *v, int step)
{
    viewer_set_show(v, (Show)cycled((int)v->settings.show, step, count_names(SHOW_NAMES)));
    viewer_say(v, "View: %s", SHOW_NAMES[v->settings.show]);
}

static void switch_freezing(Viewer *v, int value)
{
    (void)value;
    const bool was_frozen = v->settings.show == SHOW_FROZEN;
    viewer_set_show(v, was_frozen ? v->show_before_freezing : SHOW_FROZEN);
    viewer_say(v, "%s",
               was_frozen ? "Back in the culling camera"
                          : "The culling camera is frozen; the arrows turn it");
}

static void step_hi_z_level(Viewer *v, int step)
{
    if (v->settings.show == SHOW_HI_Z) {
        const int top = (int)inspect_top_level(v->loaded->renderer);
        v->hi_z_level = (uint32_t)cycled(MIN((int)v->hi_z_level, top), step, top + 1);
    }
    viewer_set_show(v, SHOW_HI_Z);
}

static void switch_orbiting(Viewer *v, int value)
{
    (void)value;
    v->pilot.orbiting ^= true;
    viewer_say(v, "Camera: %s", v->pilot.orbiting ? "orbit" : "fly");
}

static void frame_all(Viewer *v, int value)
{
    (void)value;
    const Box bounds = v->loaded->layout.subject.bounds;
    const float fov = v->pilot.camera.fov > 0 ? v->pilot.camera.fov : glm_rad(45);
    const Camera camera = camera_fitting(bounds, fov, viewer_aspect(v));
    pilot_glide(&v->pilot, camera, bounds);

    const bool limited = v->settings.distance > 0 || v->loaded->scene.draw_distance > 0;
    if (limited && v->settings.show != SHOW_FROZEN) { // or all of it would be too far to draw
        v->settings.distance = 4 * v->pilot.focus;
        viewer_say(v, "The draw distance is now %.3g; R puts it back",
                   (double)v->settings.distance);
    }
}

static void go_home(Viewer *v, int value)
{
    (void)value;
    v->settings.distance = v->home_distance;
    v->frozen = v->home;
    v->follows_path = false;
    const bool frozen = v->settings.show == SHOW_FROZEN;
    pilot_glide(&v->pilot, frozen ? viewer_observer(v, &(CameraRequest){0}) : v->home,
                v->loaded->layout.subject.bounds);
}

static void print_place(const Viewer *v, FILE *file, const char *prefix, const Camera *camera)
{
    fprintf(file, "--%seye ", prefix);
    print_point(&v->loaded->scene, camera->eye, file);
    fprintf(file, " --%starget ", prefix);
    print_point(&v->loaded->scene, v3_along(camera->eye, camera->forward, v->pilot.focus), file);
}

// Those that are not as the command line left them.
static void print_sliders(const Viewer *v, FILE *file)
{
    const Settings *now = &v->settings, *asked = &v->request->settings;
    const vec3s sun = v->loaded->scene.weather.sun;
    if (now->lod_error != asked->lod_error)
        fprintf(file, " --lod-error %.7g", (double)now->lod_error);
    if (now->exposure != asked->exposure)
        fprintf(file, " --exposure %.7g", (double)now->exposure);
    if (v->has_moved_sun)
        fprintf(file, " --sun %.7g,%.7g,%.7g", (double)sun.x, (double)sun.y, (double)sun.z);
    if (v->paused && v->animation_duration > 0)
        fprintf(file, " --time %.9g", v->seconds);
}

static void print_camera(Viewer *v, int value)
{
    (void)value;
    FILE *file = v->request->keeps_output_clear ? stderr : stdout;
    const Camera camera = viewer_viewpoint(v).camera;
    print_place(v, file, "", &camera);
    if (camera.fov > 0)
        fprintf(file, " --fov %.5g", (double)glm_deg(camera.fov));
    if (v->settings.distance > 0)
        fprintf(file, " --distance %.7g", (double)v->settings.distance);
    print_sliders(v, file);
    if (v->settings.show == SHOW_FROZEN) {
        fputs(" --show frozen ", file);
        print_place(v, file, "observer-", &v->pilot.camera);
    }
    fputc('\n', file);
    fflush(file);
    viewer_say(v, "The camera's options are in the terminal");
}

// `offset` is that of a bool in the Viewer.
static void flip(Viewer *v, int offset)
{
    *(bool *)((char *)v + abs(offset)) ^= true;
}

static void zoom_overlay(Viewer *v, int step)
{
    v->zoom = MIN(MAX(v->zoom + step, -3), 12);
}

static void switch_full_screen(Viewer *v, int value)
{
    (void)value;
    window_toggle_full_screen(&v->window);
}

static void leave(Viewer *v, int value)
{
    (void)value;
    if (v->lists_keys)
        v->lists_keys = false;
    else if (v->menu != MENU_NONE)
        v->menu = MENU_NONE;
    else if (v->selection.has_object)
        selection_set(&v->selection, NO_OBJECT, false);
    else
        v->window.closing = true;
}

typedef struct {
    const char *label, *help; // a heading has no label, and a second key of a line has neither
    uint32_t key;             // 0 for what the window reads as steering
    int value;
    Action *action;
} Key;

#define FLIP(field) (int)offsetof(Viewer, field), flip

static const Key KEYS[] = {
    {.help = "The pipeline"},
    {"C", "the core alone: one draw call", 'c', 0, switch_core},
    {"M", "next method; with Shift, back", 'm', 1, next_method},
    {"1", "frustum culling", '1', 0, switch_culling},
    {"2", "distance culling", '2', 1, switch_culling},
    {"3", "occlusion culling", '3', 2, switch_culling},
    {"4", "cluster culling", '4', 3, switch_culling},
    {"L", "levels of detail", 'l', 0, switch_lod},
    {"N", "shadows", 'n', 0, switch_shadows},
    {"Z", "anti-aliasing", 'z', 0, switch_antialiasing},
    {"U", "ambient occlusion", 'u', 0, switch_ambient_occlusion},
    {"T", "bindless textures, or arrays", 't', 0, switch_textures},
    {"K", "compaction by atomics, or scan", 'k', 1, next_compaction},

    {.help = "Looking inside"},
    {"F", "freeze the culling camera", 'f', 0, switch_freezing},
    {"V", "next view; with Shift, back", 'v', 1, next_show},
    {"[ ]", "the levels of the Hi-Z pyramid", '[', -1, step_hi_z_level},
    {NULL, NULL, ']', 1, step_hi_z_level},
    {.label = "click", .help = "select; twice: fly to it"},
    {"G", "fly to the selection", 'g', 0, fly_to_selection},
    {"/", "find an object by name", '/', 0, switch_finder},
    {"B", "the command buffers", 'b', FLIP(lists_commands)},
    {"Space", "pause the animation", ' ', FLIP(paused)},

    {.help = "The camera"},
    {.label = "W A S D", .help = "move; with Shift, faster"},
    {.label = "Q E", .help = "down, up"},
    {.label = "drag", .help = "turn; right button: pan"},
    {.label = "arrows", .help = "turn, or turn the frozen one"},
    {.label = "wheel", .help = "speed, or zoom in orbit"},
    {"O", "orbit, or fly", 'o', 0, switch_orbiting},
    {"0", "frame all", '0', 0, frame_all},
    {"R", "return to the start", 'r', 0, go_home},
    {"P", "print it as options", 'p', 0, print_camera},
    {"J", "record a flight, or save it", 'j', 0, switch_recording},
    {"Y", "play the flight or path", 'y', 0, switch_playing},

    {.help = "The window"},
    {"Tab", "the overlay; + and - size it", KEY_TAB, FLIP(overlay_hidden)},
    {NULL, NULL, '+', 1, zoom_overlay},
    {NULL, NULL, '=', 1, zoom_overlay},
    {NULL, NULL, '-', -1, zoom_overlay},
    {"I", "the sliders", 'i', FLIP(shows_sliders)},
    {", .", "exposure: darker, brighter", ',', -1, step_exposure},
    {NULL, NULL, '.', 1, step_exposure},
    {"X", "half resolution", 'x', FLIP(half_resolution)},
    {"F11", "full screen", KEY_F11, 0, switch_full_screen},
    {"F12", "screenshot", KEY_F12, FLIP(wants_screenshot)},
    {.label = "drop", .help = "open a file"},
    {"H", "this list", 'h', FLIP(lists_keys)},
    {NULL, NULL, '?', FLIP(lists_keys)},
    {NULL, NULL, KEY_F1, FLIP(lists_keys)},
    {"Esc", "deselect, or quit", KEY_ESCAPE, 0, leave},
};

void press_key(Viewer *v, uint32_t key)
{
    const bool shifted = key >= 'A' && key <= 'Z';
    key = shifted ? key - 'A' + 'a' : key;
    for (const Key *known = KEYS; known < KEYS + LENGTH(KEYS); known++)
        if (known->action && known->key == key && (v->loaded || key == KEY_ESCAPE))
            known->action(v, shifted ? -known->value : known->value);
}

// Two columns of two headings each.
void paint_keys(Canvas *canvas)
{
    enum { WIDTH = 720, HEIGHT = 552, ROW = 21 };
    const Area area = {fmaxf((canvas->width - WIDTH) / 2, 0),
                       fmaxf((canvas->height - HEIGHT) / 2, 0), WIDTH, HEIGHT};
    canvas_box(canvas, (Area){0, 0, canvas->width, canvas->height}, 0, 0x70000000);
    canvas_box(canvas, area, 12, COLOR_PANEL & 0xffffff);
    float x = area.x + 28, y = area.y;
    int headings = 0;
    for (const Key *key = KEYS; key < KEYS + LENGTH(KEYS); key++) {
        if (key->label) {
            y += ROW;
            const float width = (float)strlen(key->label) * COLUMN + 10;
            canvas_box(canvas, (Area){x + 66 - width, y - 9, width, 18}, 4, COLOR_WELL);
            canvas_text(canvas, x + 61, y, (TextStyle){.ends_at_x = true}, "%s", key->label);
            canvas_text(canvas, x + 78, y, (TextStyle){.color = COLOR_DIM}, "%s", key->help);
        } else if (key->help) {
            if (++headings == 3) {
                x += 346;
                y = area.y;
            }
            y += 36;
            canvas_text(canvas, x + 78, y, (TextStyle){.color = COLOR_ACCENT, .size = 15}, "%s",
                        key->help);
            y += 4;
        }
    }
}
