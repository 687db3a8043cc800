// One scene on the GPU, and everything that lasts from one of its frames to the next.
#pragma once

#include "lib/gpu/feedback.h"
#include "lib/layout/cluster/gain.h"
#include "lib/passes/edits.h"
#include "lib/passes/lighting.h"
#include "lib/reports.h"
#include "lib/view_state.h"
#include "lib/world/textures/textures.h"

// Sees the commands of each draw just after it, for checks and dumps.
typedef struct {
    void (*see)(void *context, const View *view, Commands commands);
    void *context;
} Observer;

// What streaming.c keeps from frame to frame.
typedef struct {
    Feedback feedback;
    GpuClusterLimits limits[FEEDBACK_RING]; // of the frames whose feedback is under way
    uint32_t budget;                        // of the last frame's settings
    uint32_t starved_frames;                // in a row
    uint64_t pages_seen;                    // by the last frame: the streamer's count of arrivals
    bool overflowed;                        // a list that can grow, in the latest feedback
    bool has_a_list_at_its_most;            // that has overflowed
    bool has_caught_up;                     // since the last frame
    bool waits_for_pages;                   // in the next frame, if they all fit
} Streaming;

typedef struct {
    Lighting lighting;
    Streaming streaming;
    Gpu gpu;
    const Layout *layout; // must outlive the renderer
    GpuScene scene;
    GpuLights lights;
    MaterialTextures textures;
    Ball scene_ball; // for the cascades
    ClusterGain cluster_gain;

    Edits pending;

    Lists lists;
    Buffer *camera_view;
    ViewState *state; // of the view being drawn: `own_state`, unless the caller sets another
    ViewState own_state;
    uint64_t edits; // rises with each change to the world, so that no old picture is trusted
    struct {
        Buffer *fates, *fragment_counts;
    } inspected; // for the shaders of two inspection views, once one has been asked for

    Reports reports;
    Observer observer;
    bool is_at_rest; // the poses and objects are, so a still frame need not animate
    bool forces_clusters;
    bool forces_compute_casters; // for tests, on a software driver
} Renderer;

// Uploads the scene. NULL if it does not fit.
Renderer *renderer_create(Programs *programs, const Layout *layout, Error *error);
void renderer_destroy(Renderer *r);

uint64_t renderer_gpu_bytes(const Renderer *r);

// Whether the driver has what the method needs for this scene.
bool method_can_run(const Method *method, const Renderer *r, Error *error);

// Uploads the material table in that form, unless it is there. A frame does it too.
bool renderer_use_textures(Renderer *r, TextureMode mode, Error *error);

// For tests and labs, before the first frame: has every object go through the cluster passes,
// whether it gains or not, with lists of at most `most`, or the usual ones for NULL.
void force_clusters(Renderer *r, const GpuClusterLimits *most);

// Of the last frame. They wait for the GPU. The top row comes first, and the caller frees the
// result.
Image renderer_read_color(Renderer *r);
float *renderer_read_depth(Renderer *r);
