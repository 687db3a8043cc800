#pragma once

#include "lib/layout/records.h"
#include "lib/scene/mesh.h"

GpuVertex pack_vertex(const Vertex *vertex);
