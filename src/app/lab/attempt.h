// One check of one student's work on one lab, in this process.
#pragma once

#include "app/lab/lab.h"
#include "app/loaded_scene.h"

typedef enum { LAB_FAILED, LAB_PASSED, LAB_SKIPPED, LAB_NOT_STARTED, OUTCOME_COUNT } Outcome;

// Each text may be empty.
typedef struct {
    Outcome outcome;
    Error message;   // why it failed or was skipped
    Error alone;     // what the function gets wrong by itself, if the message is about the scene
    Error mistake;   // the classic one that it looks like
    Error note;      // what the check does not judge
    uint32_t camera; // of the failure, from 1; else 0
    bool has_picture;
} Result;

// What all attempts at one lab share. It points into itself, so it stays where it was opened.
typedef struct {
    const Lab *lab;
    char *folder; // the lab's own
    const char *paths[MAX_LAB_FILES + 1];
    Programs theirs, ours; // with the student's files, and without
    LoadedScene *loaded;   // NULL if the lab has no scene
} LabSetup;

struct Attempt {
    LabSetup *setup;
    Result result;
    bool stop; // a check sets it if drawing with this work would tell nothing, or is unsafe

    // If the lab has a scene
    Renderer *r;     // the loaded scene's
    Buffer *cases;   // of a probe
    Texture *depths; // that the probe of lab 10 reduces
    Settings settings;
    Viewpoint viewpoint; // of the camera being checked
};

// `gl` may be NULL for a lab with no scene. A failure leaves nothing to close.
bool lab_setup_open(LabSetup *setup, const Lab *lab, const char *student_folder, Gl *gl,
                    Error *error);
void lab_setup_close(LabSetup *setup);

// A failure at a camera writes a difference picture, unless its path is NULL.
Result attempt_lab(LabSetup *setup, const char *picture_path);

// For checks

Viewpoint attempt_viewpoint(const Attempt *attempt, uint32_t camera); // from 0
void looks_like(Attempt *attempt, const char *mistake);

// Runs a shader of glsl/labs with an invocation per case. It answers in the same records.
bool probe(Attempt *attempt, const char *shader, void *cases, uint32_t count, size_t size,
           Error *error);

// verify's check of the lists, as a check_camera.
LabCheck check_lists_of_camera;
