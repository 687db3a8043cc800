// Edits a scene in each frame, through onedraw.h alone: a fifth of its objects fly, and one in a
// hundred is removed and added again. Where they are depends only on the time.
#pragma once

#include "app/scene/give.h"

typedef struct Swarm Swarm;

Swarm *swarm_create(const Scene *scene, const SceneHandles *handles);
bool swarm_step(Swarm *swarm, OdWorld *world, double seconds, Error *error);
void swarm_free(Swarm *swarm); // takes NULL too
