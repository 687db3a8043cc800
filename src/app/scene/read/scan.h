// A large PLY or STL file is mostly a scan: one mesh that needs no other file. Then all else that
// the file says is cached beside the mesh's excerpt, and a second start does not parse it.
#pragma once

#include "app/scene/read/reading.h"

typedef bool Parser(Reading *reading, Bytes file);

// As parse(reading, file).
bool scan_read(Reading *reading, Bytes file, Parser *parse);
