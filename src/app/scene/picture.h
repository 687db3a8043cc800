#pragma once

#include "base/error.h"
#include "lib/scene/material.h"

// Refuses a path where saving would replace anything but a picture of the same format.
bool picture_check_path(const char *path, Error *error);

// As JPEG if the name ends so, else as PNG. A failure leaves what was at `path` as it was.
bool picture_save(const Image *image, const char *path, Error *error);
