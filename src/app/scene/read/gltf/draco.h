// libdraco, whose API is C++, behind four C functions.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include "app/scene/read/gltf/accessor.h"

typedef struct DracoMesh DracoMesh;

// NULL if the stream is damaged, or holds more than `most` vertices or triangles.
DracoMesh *draco_decode(const uint8_t *data, size_t size, uint64_t most);
void draco_free(DracoMesh *mesh);

// The accessors point into the mesh.
Accessor draco_indices(const DracoMesh *mesh);

// Sets the data, count and component type. False if there is no such attribute of that width.
bool draco_attribute(DracoMesh *mesh, uint32_t id, Accessor *accessor);

#ifdef __cplusplus
}
#endif
