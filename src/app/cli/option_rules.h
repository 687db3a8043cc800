// Which options go together.
#pragma once

#include "app/cli/options.h"

// Where one option undoes another, the user is told.
void options_settle_overlaps(Options *options);

bool options_check_together(const Options *options, CommandBit command, Error *error);
