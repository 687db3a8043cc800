// Culling below the object: clusters by frustum, cone and Hi-Z, then their triangles. What is left
// of an object is copied to the end of the index buffer, and becomes one more command of the same
// multi-draw.
#pragma once

#include "lib/render/renderer.h"

// Once for each view, before its first phase. Leaves CULL_CLUSTER in the view if the stage is to
// run, and then its culls must be followed by write_culled_commands.
void begin_clusters(Renderer *r, View *view);

// write_commands, with dense survivors first cut down to their visible triangles if the view asks.
// For a method with its own rasteriser every survivor goes that way, and the small triangles are
// drawn into BUFFER_VISIBILITY instead of listed.
void write_culled_commands(Renderer *r, const View *view);

// For tests and labs, before the first frame: has every object go through the stage, whether it
// gains or not, with lists of at most `most`, or the usual ones for NULL.
void force_clusters(Renderer *r, const GpuClusterLimits *most);

// Whether shaders can read all vertices and indices. The clusters' copy of those may still not fit.
bool meshes_fit_storage_blocks(const Renderer *r);
