// A shape as an entry of the cache. `mesh` is what it was built from, or an excerpt of that.
#pragma once

#include "base/bytes.h"
#include "base/hash.h"
#include "lib/layout/shape.h"

// Many pages are then read from the file, and leave memory.
void shape_store(const char *folder, Hash key, const Mesh *mesh, Shape *shape);

// False, with nothing to free, if the entry is missing or anything in it is out of range.
bool shape_load(const char *folder, Hash key, const Mesh *mesh, Shape *shape);

// The same within a larger entry, for a shape without pages.
void shape_put(uint8_t **out, const Shape *shape);
bool shape_take(ByteReader *reader, const Mesh *mesh, Shape *shape);
