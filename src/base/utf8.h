// UTF-8, as RFC 3629 defines it.
#pragma once

#include <stdint.h>

enum { REPLACEMENT_CHARACTER = 0xfffd, UTF8_MOST_BYTES = 4 };

// Reads one character from before `end`, and moves past it. A byte that starts no valid sequence
// reads as REPLACEMENT_CHARACTER.
uint32_t utf8_next(const char **text, const char *end);

// Returns how many bytes it wrote.
uint32_t utf8_encode(uint32_t character, char bytes[UTF8_MOST_BYTES]);
