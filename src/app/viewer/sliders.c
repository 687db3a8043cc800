// What each slider shows, and what moving it does. Values are rounded, to be typed as options.
#include "app/viewer/state.h"

#include <stdarg.h>

static const float MOST_LOD_ERROR = 16, MOST_STOPS = 10, DISTANCE_RANGE = 1000;

// Of the distance slider: across the scene, and then some.
static float longest_distance(const Viewer *v)
{
    const Box bounds = v->loaded->layout.subject.bounds;
    const float size = box_is_empty(bounds) ? 0 : 4 * glms_vec3_norm(box_extent(bounds));
    return fmaxf(size > 0 ? size : 1, v->loaded->scene.draw_distance);
}

double viewer_duration(const Viewer *v)
{
    return v->follows_path ? v->path->duration : v->animation_duration;
}

// In degrees: about +Y from +Z, and above the horizon.
static vec2s sun_angles(const Viewer *v)
{
    const vec3s sun = v->loaded->scene.weather.sun;
    return (vec2s){{glm_deg(atan2f(sun.x, sun.z)), glm_deg(asinf(glm_clamp(sun.y, -1, 1)))}};
}

static void place_sun(Viewer *v, float bearing, float height)
{
    const Weather *weather = &v->loaded->scene.weather;
    const float level = cosf(glm_rad(height));
    od_sky_set(
        &v->loaded->world,
        &(OdSkyDesc){.sun = {level * sinf(glm_rad(bearing)), sinf(glm_rad(height)),
                             level * cosf(glm_rad(bearing))},
                     .sunlight = {weather->sunlight.x, weather->sunlight.y, weather->sunlight.z},
                     .haze_distance = weather->haze_distance,
                     .is_night = weather->is_night});
    v->has_moved_sun = true;
}

static SliderFace face(const char *label, float share, const char *format, ...) PRINTF_LIKE(3);
static SliderFace face(const char *label, float share, const char *format, ...)
{
    SliderFace made = {.label = label, .share = share};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.value, sizeof made.value, format, arguments);
    va_end(arguments);
    return made;
}

void sliders_read(const Viewer *v, SliderFace faces[SLIDER_COUNT])
{
    const Settings *settings = &v->settings;
    const Scene *scene = &v->loaded->scene;
    const float distance = settings->distance > 0 ? settings->distance : scene->draw_distance;
    const float reach = 1 + logf(distance / longest_distance(v)) / logf(DISTANCE_RANGE);
    const vec2s sun = sun_angles(v);
    const double duration = viewer_duration(v);
    const double time =
        v->seconds > duration && duration > 0 ? fmod(v->seconds, duration) : v->seconds;

    faces[SLIDER_LOD_ERROR] = face("LOD error", sqrtf(settings->lod_error / MOST_LOD_ERROR),
                                   "%.3g px", (double)settings->lod_error);
    faces[SLIDER_DISTANCE] = distance > 0 ? face("draw distance", reach, "%.5g", (double)distance)
                                          : (SliderFace){"draw distance", 1, .value = "none"};
    faces[SLIDER_SUN_BEARING] = face("sun's bearing", sun.x / 360 + 0.5f, "%.0f°", (double)sun.x);
    faces[SLIDER_SUN_HEIGHT] = face("sun's height", sun.y / 89, "%.0f°", (double)sun.y);
    faces[SLIDER_EXPOSURE] = face("exposure", settings->exposure / (2 * MOST_STOPS) + 0.5f,
                                  "%+.1f stops", (double)settings->exposure);
    faces[SLIDER_TIME] = duration > 0
                             ? face("time", (float)(time / duration), "%.2f s", time)
                             : (SliderFace){"time", .is_off = true, .value = "nothing moves"};
    faces[SLIDER_SUN_BEARING].is_off = faces[SLIDER_SUN_HEIGHT].is_off =
        !sun_shines(&scene->weather);
}

static float to_three_digits(float value)
{
    const float unit = powf(10, floorf(log10f(value)) - 2);
    return roundf(value / unit) * unit;
}

void slider_move(Viewer *v, Slider slider, float share)
{
    Settings *settings = &v->settings;
    if (slider == SLIDER_LOD_ERROR) {
        settings->lod_error = roundf(10 * MOST_LOD_ERROR * share * share) / 10;
    } else if (slider == SLIDER_DISTANCE) {
        const bool is_none = share == 1 && v->loaded->scene.draw_distance == 0;
        settings->distance =
            is_none ? 0 : to_three_digits(longest_distance(v) * powf(DISTANCE_RANGE, share - 1));
    } else if (slider == SLIDER_SUN_BEARING) {
        place_sun(v, glm_clamp(roundf(360 * share - 180), -179.9f, 179.9f), sun_angles(v).y);
    } else if (slider == SLIDER_SUN_HEIGHT) { // short of the zenith, where it has no bearing
        place_sun(v, sun_angles(v).x, roundf(89 * share));
    } else if (slider == SLIDER_EXPOSURE) {
        settings->exposure = roundf(10 * MOST_STOPS * (2 * share - 1)) / 10 + 0.0f; // never -0
    } else {
        v->seconds = (double)share * viewer_duration(v);
        v->paused = true;
    }
}
