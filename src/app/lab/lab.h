// A lab: the files that a student edits, and how they are checked. Each is one file in lab/labs.
#pragma once

#include "lib/scene/scene.h"
#include "lib/settings.h"

// What a starter leaves out of the file that it is made from.
typedef enum { BLANK_BODY, BLANK_DEFINES, BLANK_ANSWERS } Blank;

typedef struct {
    const char *path;     // in the lab's folder, which is laid out as glsl/ is
    const char *function; // or record, whose body is left out
    const char *stub;     // what stands there instead
    Blank blank;
    const char *origin; // the embedded file that is the solution; NULL for glsl/PATH
} LabFile;

// The scene that a lab is checked on, from each of its cameras, and how it is drawn.
typedef struct {
    Scene (*build)(void);
    uint32_t width, height;
    uint32_t cull;
    float lod_error;
    Compaction compaction;
    bool judged_by_color; // or by which objects are drawn
} LabScene;

typedef struct Attempt Attempt;
typedef bool LabCheck(Attempt *attempt, Error *error);

enum { MAX_LAB_FILES = 7 };

typedef struct {
    const char *folder; // "03-frustum": its number and its name. Students' folders store it
    const char *title;
    bool in_class;
    LabFile files[MAX_LAB_FILES + 1]; // ends with a NULL path

    // First the student's work by itself, on cases chosen to tell the classic mistakes apart.
    LabCheck *check_alone;
    // Then inside the renderer. A lab with no scene needs no GL.
    const LabScene *scene;
    LabCheck *check_camera;
    LabCheck *check_last; // once all that is right; may be NULL
} Lab;

enum { LAB_COUNT = 13 };

extern const Lab *const LABS[LAB_COUNT + 1]; // ends with NULL

uint32_t lab_number(const Lab *lab);
const char *lab_name(const Lab *lab);

// By number, name or folder. NULL if there is none.
const Lab *lab_find(const char *word);

enum { HINT_LEVELS = 3 };

// From level 1. The caller frees it.
char *lab_hint(const Lab *lab, uint32_t level);

Settings lab_settings(const LabScene *scene);
