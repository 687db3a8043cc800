#pragma once

#include "app/scene/read/gltf/document.h"

// The map that `owner` names under `key`. It is unused if there is none or it cannot be had.
Map gltf_read_map(Document *document, Item owner, const char *key);
