#pragma once

#include <stdint.h>

// Of anything in the folder; 0 if there is no folder.
uint32_t file_count(const char *folder);
