// The picture of a failure. Columns: the student's, ours, and where they differ. Rows: from the
// camera, and what was drawn for it seen from above, since a camera cannot show wasted work.
#pragma once

#include "app/loaded_scene.h"

enum { FROM_CAMERA, FROM_ABOVE, VIEW_COUNT };

typedef struct {
    Image images[VIEW_COUNT];
} Views;

// Free the views even after a failure.
bool views_draw(Views *views, LoadedScene *loaded, const Settings *settings,
                const Viewpoint *viewpoint, Error *error);
void views_free(Views *views);

// Red is missing from theirs, blue is only in theirs, and yellow is something else.
bool difference_save(const Views *theirs, const Views *ours, const char *path, Error *error);
