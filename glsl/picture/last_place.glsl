// For the passes that move objects. Without anti-aliasing, the list may be too short to hold any.
#include "shared/picture.h"

layout(std430) buffer LastPlaces { GpuLastPlace last_places[]; };
layout(location = 2) uniform uint update;

// Before the object gets its new rows. An edit and an animation may both move it in one update.
void remember_place(uint object, vec4 rows[3])
{
    if (object < last_places.length() && last_places[object].update != update) {
        last_places[object].rows = rows;
        last_places[object].update = update;
    }
}
