#pragma once

#include "render/methods/methods.h"

// Draws every object at full detail, with no compute pass, in submissions short enough that a
// desktop's watchdog never takes one for a hang. It is the picture that culling must not change.
extern const Method UNCULLED;
