// Gives an assembly's parts the levels of its stand-in (see lod/stand_in.h).
#pragma once

#include "lib/layout/lod/survey.h"
#include "lib/layout/shape.h"

// `shapes` has one per mesh of the scene, as shape_build made them. It changes only the parts', and
// may run on any thread.
void add_assembly_levels(Shape *shapes, const Scene *scene, const Survey *survey,
                         const Assembly *assembly, bool with_clusters);
