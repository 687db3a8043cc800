// What the charts share.
#pragma once

#include <stdio.h>

#include "app/bench/bench.h"

enum { SVG_WIDTH = 960, SVG_MARGIN = 64 };

void svg_start(uint32_t height, FILE *file);

// Any bytes, as the text of an element.
void svg_print_text(const char *text, FILE *file);

// The scene's name and `what`, and below it the renderer, the size and `note`.
void svg_print_title(const Bench *bench, const char *what, const char *note, FILE *file);

const char *svg_color_of(const Method *method);
