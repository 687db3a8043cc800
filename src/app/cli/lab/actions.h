// The actions of `onedraw lab` that run checks.
#pragma once

#include "app/cli/commands.h"
#include "app/lab/lab.h"

// `lab` is NULL if the command line names none.
typedef Status LabAction(const Options *options, const Lab *lab, Error *error);

LabAction lab_check, lab_watch, lab_grade;
