// Holds what the desktop's window shows against a picture, or a colour.
#pragma once

#include "support/cli.h"

#include "lib/scene/material.h"

// The picture lasts until the next of these three.
const Image *expect_file(const char *path);
void expect_nothing(void);
#define expect_render(...)                                                                         \
    do {                                                                                           \
        assert_status(onedraw("render", "-o", scratch_path("expected.png"), __VA_ARGS__), 0);      \
        expect_file(scratch_path("expected.png"));                                                 \
    } while (0)

// Of the upper two thirds, since messages appear below them. 1 if the sizes differ.
double share_unexpected(void);

// `color` is 0xRRGGBB.
uint32_t pixels_near(uint32_t color, int tolerance);
