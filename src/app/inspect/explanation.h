// Why an object is drawn or not: the GPU's answer, with the names and counts that the CPU has.
#pragma once

#include "app/loaded_scene.h"
#include "shared/inspect.h"

// The names last as long as the scene.
typedef struct {
    uint32_t object; // its index in the scene
    const char *name, *mesh, *material;
} ObjectNames;

typedef struct {
    GpuExplanation gpu;
    ObjectNames names, hidden_by; // the second's object is NO_OBJECT if nothing hides it
    uint32_t lod, lod_count, triangles, full_triangles;
    float allowed_error, error, coarser_error; // in pixels; the last is the next level's
    bool clusters_choose_levels;

    uint32_t buffer, command_index; // as `--commands` counts them; buffer 0 if no command has it
    DrawElementsCommand command;
} Explanation;

// As JSON spells them, by the FATE_ numbers.
extern const char *const FATE_NAMES[];

// Between an object's index in the scene and its slot in the layout, which an edit may change.
uint32_t slot_of_object(const LoadedScene *loaded, uint32_t object);
ObjectNames names_at_slot(const LoadedScene *loaded, uint32_t slot);

// All but the command.
Explanation explanation_of(const LoadedScene *loaded, const Settings *settings,
                           const GpuExplanation *answer);

// Finds each in the first of the camera's draws that has it.
void explanations_find_commands(Explanation *explanations, uint32_t count, const LoggedDraw *draws);

typedef struct {
    char text[96];
} Phrase;

// Each is short enough for a line of the window, and holds no name.
Phrase describe_fate(const Explanation *explanation);
Phrase describe_margin(const Explanation *explanation);
Phrase describe_lod(const Explanation *explanation);

// The margin of the test that it failed, or of the one that it came nearest to failing.
float deciding_margin(const GpuExplanation *answer);
