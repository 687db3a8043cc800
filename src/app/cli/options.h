// Everything that the command line can say.
#pragma once

#include <stdio.h>

#include "app/bench/sweep.h"
#include "app/scene/open.h"
#include "lib/settings.h"

typedef enum {
    VIEW = 1,
    RENDER = 2,
    BENCH = 4,
    VERIFY = 8,
    INFO = 16,
    DOCTOR = 32,
    LAB = 64,
} CommandBit;

enum { MAX_METHODS = 16 };

typedef struct {
    uint32_t width, height;
} Size;

typedef struct {
    uint32_t x, y; // from the top left
} Pixel;

typedef struct {
    char **words; // what is left when the options are taken out
    int word_count;

    SceneRequest scene;
    CameraOptions camera;
    Settings settings;
    const Method *methods[MAX_METHODS + 1]; // those named, in METHODS' order; ends with NULL
    Size size;
    uint32_t frames;         // 0 for the command's own number
    float turn;              // in radians
    double time, frame_rate; // the rate is 0 unless it was given
    int device;
    const char *shader_folder, *output;
    uint32_t cameras; // 0 if it was not given
    bool has_time, has_cull, has_shadows, has_aa, has_ao, core, json, help, in_process;

    SweepAxis sweep;
    const char *chart;
    uint32_t stills;
    double frame_limit; // 0 for the driver's usual one
    bool passes, csv, has_sweep;

    const char *lab_folder;
    double time_limit;

    CameraOptions observer;
    uint32_t hi_z_level;
    bool has_size, has_hi_z_level, legend, commands;

    Pixel pick;
    bool has_pick;
    const char *explain;
} Options;

// `arguments[0]` is the command's name.
bool options_parse(Options *options, CommandBit command, int count, char **arguments, Error *error);
void options_print_help(CommandBit command, FILE *file);
