#pragma once

#include "app/scene/read/reading.h"

// Whether it is as long as a binary header would declare. That header may hold any bytes, even
// those that start a text file.
bool stl_fits_binary_header(Bytes file);

// Binary or text.
bool stl_read(Reading *reading, Bytes file);
