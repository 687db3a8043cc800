// What the labs on occlusion share. A right test may be looser than ours, so they do not compare
// sets: the picture must not change, and what is hidden with room to spare must not be drawn.
#pragma once

#include "app/lab/attempt.h"

LabCheck check_hiding;
