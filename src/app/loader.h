// Reads and lays out a scene on another thread, while this one compiles shaders or draws.
#pragma once

#include "app/loaded_scene.h"

typedef struct Loader Loader;

Loader *loader_start(const SceneRequest *request, ShapeOptions shapes, const Capabilities *can);
bool loader_is_ready(const Loader *loader);
const char *loader_name(const Loader *loader);

// Waits for it, and hands over the scene and its layout, still without a renderer. NULL if it
// failed.
LoadedScene *loader_take(Loader *loader, Error *error);

void loader_free(Loader *loader); // takes NULL too
