#pragma once

#include "app/methods/methods.h"

// Draws every object at full detail, with no culling pass, in submissions short enough that a
// desktop's watchdog never takes one for a hang. It is the picture that culling must not change.
// It uses the same pipeline as `method`, since GL promises the same bits only within one.
const Method *unculled_like(const Method *method);
