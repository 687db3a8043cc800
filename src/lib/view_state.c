#include "lib/view_state.h"

ViewState view_state_create(Gpu *gpu)
{
    return (ViewState){.target = target_create(gpu),
                       .pyramid = pyramid_create(gpu),
                       .visibility = visibility_create(gpu),
                       .shadows = shadow_maps_create(gpu)};
}
