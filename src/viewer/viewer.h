// The window's whole life: open a scene, draw it until the user leaves.
#pragma once

#include "render/reports.h"
#include "render/settings.h"
#include "scene/open.h"

typedef struct {
    SceneRequest scene;
    CameraRequest camera;
    Settings settings;
    uint32_t width, height;
    uint32_t frames; // 0 for no end
    float turn;      // radians a frame
    double time;
    const char *shader_folder;
} ViewerRequest;

// Needs an open display. `last` is the report of the last frame.
bool viewer_run(const ViewerRequest *request, FrameReport *last, Error *error);
