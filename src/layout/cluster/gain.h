// Where culling below the object wins more time than it costs.
#pragma once

#include "layout/layout.h"

// An object drawn at this level gains while it covers fewer pixels than this. 0 if it never does.
float most_pixels_to_gain(const Layout *layout, const GpuModel *model, uint32_t level);

// Whether the scene has enough such triangles to pay for the stage's passes at all.
bool clusters_can_pay(const Layout *layout);
