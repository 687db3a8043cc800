#pragma once

#include "lib/layout/records.h"
#include "lib/scene/mesh.h"

// `side` is 1 for the front of a surface and -1 for its back.
GpuVertex pack_vertex(const Vertex *vertex, int side);
