// The window's whole life: open a scene, and draw it until the user leaves.
#pragma once

#include "app/scene/open.h"
#include "lib/reports.h"
#include "lib/settings.h"

typedef struct {
    SceneRequest scene;
    bool sizes_scene; // to stay interactive; for the default scene
    CameraOptions camera, observer;
    Settings settings;
    uint32_t hi_z_level;
    uint32_t width, height;
    bool size_in_points;
    uint32_t frames; // 0 for no end
    float turn;      // radians a frame
    double time;
    const char *shader_folder;
    bool keeps_output_clear; // what keys print goes to standard error
} ViewerRequest;

// Needs an open display. `last` is the report of the last frame; its method is NULL if the user
// left before there was one.
bool viewer_run(const ViewerRequest *request, FrameReport *last, Error *error);
