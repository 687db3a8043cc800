#pragma once

#include "base/error.h"
#include "lib/scene/material.h"

// As JPEG if the name ends so, else as PNG. A failure leaves what was at `path` as it was.
bool picture_save(const Image *image, const char *path, Error *error);
