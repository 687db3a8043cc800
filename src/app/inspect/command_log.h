// The command buffer as the GPU wrote it, for each multi-draw of a frame. The GPU copies it into a
// ring of mapped buffers, and a fence says when a copy can be read, so looking never stalls a
// frame.
#pragma once

#include "lib/renderer.h"

typedef struct {
    bool shadow;                   // or of the camera's view
    uint32_t count;                // the draw count
    DrawElementsCommand *commands; // the first of them, as an stb_ds array
    uint32_t *visible, *starts;    // for logged_objects
} LoggedDraw;

// By their slots in the layout.
typedef struct {
    const uint32_t *slots;
    uint32_t count;
} LoggedObjects;

// Those that a command draws, as far as they were copied.
LoggedObjects logged_objects(const LoggedDraw *draw, uint32_t command);

typedef struct CommandLog CommandLog;

CommandLog *command_log_create(Renderer *r);
void command_log_destroy(CommandLog *log); // takes NULL too

// Copies the draws of the frames that follow, with at most this many commands and objects of each.
// It takes the place of any other observer. 0 stops it.
void command_log_watch(CommandLog *log, uint32_t most);

// Enough for frames like the last that was read. Copying whole buffers would cost far more.
uint32_t command_log_enough(const CommandLog *log);

// After each frame that is watched.
void command_log_end_frame(CommandLog *log);
void command_log_forget_frame(CommandLog *log); // instead, if it is to be drawn again

// The draws of the latest frame that has arrived, or with `wait` of the last one, as an stb_ds
// array that lasts until the next call.
const LoggedDraw *command_log_read(CommandLog *log, bool wait);
