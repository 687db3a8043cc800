// A frame's command buffers, for `render --commands`. `draws` is an stb_ds array.
#pragma once

#include <jansson.h>

#include "app/inspect/command_log.h"

void dump_as_text(const LoggedDraw *draws);
json_t *dump_as_json(const LoggedDraw *draws);
