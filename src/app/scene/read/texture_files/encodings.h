// The formats that are read, under the numbers and names that the files give them.
#pragma once

#include "app/scene/read/texture_files/texture_file.h"

// Each is NULL for a format that is not read.
const Encoding *encoding_of_vulkan(uint32_t format);
const Encoding *encoding_of_dxgi(uint32_t format);
const Encoding *encoding_of_four_cc(const uint8_t code[4]);
