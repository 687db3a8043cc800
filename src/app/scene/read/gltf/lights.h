// KHR_lights_punctual.
#pragma once

#include "app/scene/read/gltf/document.h"

// Adds the light that the node's item names, if it names one, to the graph.
void gltf_show_light(Document *document, Item item, uint32_t node);

// Brings the lights of a file from Blender to the brightness that Blender shows.
void gltf_expose_lights(Document *document);
