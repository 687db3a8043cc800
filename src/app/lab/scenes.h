// The labs' scenes. No object in them is near a decision's boundary from any of their cameras, so
// every right answer agrees with the CPU's, however it rounds.
#pragma once

#include "app/lab/lab.h"

extern const LabScene FIELD;         // 90 batches all round the camera; near, far and wide lenses
extern const LabScene SCANNED_FIELD; // the same, compacted by prefix sum
extern const LabScene BOULDERS;      // levels of detail, at many scales, and a draw distance
extern const LabScene PATTERNS;      // a texture per material
extern const LabScene WALLS;         // small things behind walls with slits, at an odd size
extern const LabScene PLAIN;         // 100,000 objects and 100 cameras
extern const LabScene GLOBES;        // dense meshes, near and stretched, in clusters
