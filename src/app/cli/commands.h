// One file per command. Each returns the exit status, and leaves an Error for any but success,
// unless it has printed the cause itself.
#pragma once

#include "app/cli/options.h"

typedef enum {
    STATUS_OK = 0,
    STATUS_FAILED = 1,  // a check failed, or an input was refused
    STATUS_USAGE = 2,   // a wrong command line
    STATUS_SKIPPED = 77 // a check that this driver cannot run
} Status;

typedef Status Command(const Options *options, Error *error);

Command command_view;
Command command_render;
Command command_bench;
Command command_verify;
Command command_info;
Command command_doctor;
Command command_lab;

void print_lab_actions(void);
