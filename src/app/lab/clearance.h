#pragma once

#include "app/lab/lab.h"

// Removes each object that is within `margin` of changing its fate or its level of detail from
// one of the scene's cameras. The margin is a share of its distance from that camera.
void remove_close_calls(Scene *scene, const LabScene *drawn, float margin);
