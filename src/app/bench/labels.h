// The words that the table, the CSV, the charts and the verdict share.
#pragma once

#include "app/bench/bench.h"

typedef struct {
    char text[64];
} Label;

// Such as "frustum+occlusion", or "none".
Label cull_label(uint32_t cull);

// Such as "1 px", or "none".
Label lod_label(float lod_error);

// With three significant digits, and no exponent.
Label figure(double value);

// Any bytes as one line of UTF-8 that a terminal and an XML parser both take as text. The caller
// frees it.
char *printable(const char *text);
