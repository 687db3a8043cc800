// Choosing an object by its name, and flying to the selection.
#include "app/viewer/state.h"

#include <string.h>

#include "base/utf8.h"

static const double SEARCH_SECONDS_A_FRAME = 0.002;

void switch_finder(Viewer *v, int value)
{
    (void)value;
    finder_free(&v->finder);
    v->is_finding ^= true;
    v->overlay_hidden &= !v->is_finding;
    v->takes_first_found = false;
}

void fly_to_selection(Viewer *v, int value)
{
    (void)value;
    v->flies_to_selection = true;
    if (!v->selection.has_object && !selection_is_pending(&v->selection))
        viewer_say(v, "Nothing is selected: click an object, or press / to find one");
}

void choose_found(Viewer *v, uint32_t index)
{
    finder_search(&v->finder, v->loaded, SEARCH_SECONDS_A_FRAME); // for letters typed in this frame
    if (index >= count_of(v->finder.found))
        return;
    v->finder.current = index;
    selection_set(&v->selection, v->finder.found[index], false);
    Scroll *scroll = &v->scrolls[LIST_FOUND];
    if (index < scroll->first || index >= scroll->first + scroll->shown)
        scroll_to(scroll, index < scroll->first ? index : index + 1.0 - scroll->shown);
}

static void update_finder(Viewer *v)
{
    finder_search(&v->finder, v->loaded, SEARCH_SECONDS_A_FRAME);
    if (!v->finder.found)
        v->scrolls[LIST_FOUND].first = 0;
    if (v->takes_first_found && v->finder.found) {
        choose_found(v, v->finder.current);
        v->flies_to_selection = true;
        switch_finder(v, 0);
    }
    v->takes_first_found &= !v->finder.is_done;
}

static void paste(Viewer *v)
{
    const char *text = window_clipboard(&v->window);
    for (const char *end = text + strcspn(text, "\r\n"); text < end;)
        finder_type(&v->finder, utf8_next(&text, end));
}

bool type_in_finder(Viewer *v, uint32_t key)
{
    if (key == KEY_ESCAPE)
        switch_finder(v, 0);
    else if (key == KEY_ENTER)
        v->takes_first_found = true;
    else if (key == KEY_UP || key == KEY_DOWN)
        choose_found(v, key == KEY_UP ? v->finder.current - 1 : v->finder.current + 1);
    else if (key == KEY_BACKSPACE)
        finder_erase(&v->finder);
    else if (key == KEY_PASTE)
        paste(v);
    else if (key >= ' ' && key < KEY_F1)
        finder_type(&v->finder, key);
    else
        return false;
    if (key == KEY_ENTER) // the next key is a command again
        update_finder(v);
    return true;
}

void update_choosing(Viewer *v)
{
    if (v->is_finding)
        update_finder(v);
    if (!v->flies_to_selection || selection_is_pending(&v->selection))
        return;
    v->flies_to_selection = false;
    if (!v->selection.has_object)
        return;
    const GpuExplanation *sphere = &v->selection.explanation.gpu;
    const Box bounds = {glms_vec3_subs(sphere->center, sphere->radius),
                        glms_vec3_adds(sphere->center, sphere->radius)};
    pilot_glide(
        &v->pilot,
        camera_approaching(v->pilot.camera, sphere->center, sphere->radius, viewer_aspect(v)),
        bounds);
}
