#pragma once

#include "base/error.h"
#include "lib/scene/material.h"

// Refuses a path where saving would replace anything but a picture of the same format.
bool picture_check_path(const char *path, Error *error);

// As JPEG if the name ends so, else as PNG. A failure leaves what was at `path` as it was.
bool picture_save(const Image *image, const char *path, Error *error);

// Pictures that wait to be saved together, on all cores, since encoding one takes far longer than a
// GPU needs to draw it. Start from zeros.
typedef struct {
    struct QueuedPicture *pictures; // an stb_ds array
} PictureQueue;

// Takes over the pixels. Saves what waits once there is enough of it.
bool picture_queue_add(PictureQueue *queue, Image image, const char *path, Error *error);

// Saves what waits, and leaves the queue empty even after a failure.
bool picture_queue_flush(PictureQueue *queue, Error *error);
