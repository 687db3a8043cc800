#include "lib/api/checks.h"
#include "lib/frame.h"
#include "lib/gpu/guest.h"
#include "lib/passes/present.h"

// Of a column-major matrix.
#define AT(matrix, row, column) ((matrix)[4 * (column) + (row)])

static void read_placement(OdWorld *world, const float view[16], Camera *camera)
{
    vec3s rows[3];
    for (int i = 0; i < 3; i++) {
        rows[i] = v3(AT(view, i, 0), AT(view, i, 1), AT(view, i, 2));
        camera->eye = v3_along(camera->eye, rows[i], -AT(view, i, 3));
    }
    const float flaw = fabsf(glms_vec3_norm(rows[1]) - 1) + fabsf(glms_vec3_norm(rows[2]) - 1) +
                       fabsf(glms_vec3_dot(rows[1], rows[2])) +
                       glms_vec3_distance(glms_vec3_cross(rows[1], rows[2]), rows[0]) +
                       fabsf(AT(view, 3, 0)) + fabsf(AT(view, 3, 1)) + fabsf(AT(view, 3, 2));
    REQUIRE(world, flaw < 1e-3f, INVALID_ARGUMENT,
            "the view matrix must be column-major, and only turn and move");
    camera->up = rows[1];
    camera->forward = glms_vec3_negate(rows[2]);
}

// How far ahead of the camera the projection gives that depth.
static float distance_at(const float projection[16], bool perspective, double depth)
{
    const double slope = (double)AT(projection, 2, 2), offset = (double)AT(projection, 2, 3);
    const double distance = perspective ? offset / (depth + slope) : (offset - depth) / slope;
    return distance > 0 || !perspective ? (float)distance : INFINITY;
}

static void read_lens(OdWorld *world, const OdView *view, Camera *camera)
{
    const float *matrix = view->projection;
    const bool perspective = AT(matrix, 3, 2) == -1 && AT(matrix, 3, 3) == 0;
    const bool orthographic = AT(matrix, 3, 2) == 0 && AT(matrix, 3, 3) == 1;
    const float zoom_x = AT(matrix, 0, 0), zoom_y = AT(matrix, 1, 1);
    const int shifting = perspective ? 2 : 3, other = 5 - shifting;
    const bool is_upright = AT(matrix, 0, 1) == 0 && AT(matrix, 1, 0) == 0 &&
                            AT(matrix, 2, 0) == 0 && AT(matrix, 2, 1) == 0 &&
                            AT(matrix, 0, other) == 0 && AT(matrix, 1, other) == 0;
    REQUIRE(world, (perspective || orthographic) && zoom_x > 0 && zoom_y > 0 && is_upright,
            INVALID_ARGUMENT,
            "the projection must be column-major, right-handed, and perspective or orthographic");
    camera->fov = perspective ? 2 * atanf(1 / zoom_y) : 0;
    camera->half_height = perspective ? 0 : 1 / zoom_y;
    camera->stretch = zoom_y / zoom_x * (float)view->height / (float)view->width - 1;
    const float sign = perspective ? -1 : 1;
    camera->shift = (vec2s){{sign * AT(matrix, 0, shifting), sign * AT(matrix, 1, shifting)}};

    static const double NEAR_AND_FAR[][2] = {{-1, 1}, {0, 1}, {1, 0}};
    REQUIRE(world, (uint32_t)view->depth <= OD_DEPTH_REVERSED, INVALID_ARGUMENT,
            "unknown OdView.depth");
    camera->near = distance_at(matrix, perspective, NEAR_AND_FAR[view->depth][0]);
    camera->far = distance_at(matrix, perspective, NEAR_AND_FAR[view->depth][1]);
    REQUIRE(world,
            camera->near < camera->far && (perspective || isfinite(camera->far - camera->near)),
            INVALID_ARGUMENT,
            "the projection's near plane is not before its far one: is OdView.depth right?");
}

static Viewpoint read_viewpoint(OdWorld *world, const OdView *view)
{
    REQUIRE_POINTER(world, view);
    check_finite(world, view->view, sizeof view->view, "the view matrix");
    check_finite(world, view->projection, sizeof view->projection, "the projection");
    REQUIRE(world,
            isfinite(view->seconds) && isfinite(view->lod_error) && isfinite(view->exposure) &&
                !isnan(view->draw_distance),
            NOT_FINITE, "a number of the view is not finite");
    REQUIRE(world, view->index < OD_MAX_VIEWS, BAD_INDEX, "OdView.index must be below %d",
            OD_MAX_VIEWS);
    const uint32_t largest = world->programs->gl->can.texture_size;
    REQUIRE(world, MIN(view->width, view->height) > 0 && MAX(view->width, view->height) <= largest,
            INVALID_ARGUMENT, "a view of %ux%u: each side must be from 1 to %u", view->width,
            view->height, largest);
    REQUIRE(world, view->framebuffer == 0 || glIsFramebuffer(view->framebuffer), INVALID_ARGUMENT,
            "%u is no framebuffer", view->framebuffer);
    const GLenum status = glCheckNamedFramebufferStatus(view->framebuffer, GL_DRAW_FRAMEBUFFER);
    REQUIRE(world, status == GL_FRAMEBUFFER_COMPLETE, INVALID_ARGUMENT,
            "framebuffer %u is not complete: its status is 0x%04x", view->framebuffer, status);
    Viewpoint viewpoint = {.width = view->width,
                           .height = view->height,
                           .animated = view->animated,
                           .seconds = view->seconds};
    read_placement(world, view->view, &viewpoint.camera);
    read_lens(world, view, &viewpoint.camera);
    return viewpoint;
}

static Settings settings_of(const OdView *view)
{
    Settings settings = settings_default();
    settings.lod_error = view->lod_error == 0 ? 1 : fmaxf(view->lod_error, 0);
    settings.distance = fmaxf(view->draw_distance, 0);
    settings.exposure = view->exposure;
    settings.shadows = !view->no_shadows;
    settings.aa = !view->no_antialiasing;
    settings.ao = !view->no_ambient_occlusion;
    return settings;
}

static OdResult draw_as_guest(OdWorld *world, const OdView *view, const Viewpoint *viewpoint)
{
    WORLD_CALL(world, world->error.code)
    Renderer *r = world_upload(world);
    if (!world->views[view->index]) {
        const ViewState state = view_state_create(&r->gpu);
        world->views[view->index] = allocate(1, sizeof state);
        *world->views[view->index] = state;
    }
    r->state = world->views[view->index];
    Error error;
    if (!world_flush(world, &error))
        return world->error.code;
    Settings settings = settings_of(view);
    settings.geometry_budget = world->geometry_budget;
    r->streaming.waits_for_pages = world->waits_for_pages;
    world->waits_for_pages = false;
    const Destination to = {view->framebuffer, view->x, view->y, view->depth == OD_DEPTH_REVERSED};
    const bool drawn = frame_draw(r, &settings, viewpoint, &error);
    if (drawn)
        present_picture(&r->gpu, r->state->target.color, r->state->latest_depth, &to);
    if (!drawn || !gl_take_fault(r->gpu.gl, &error))
        world_fail(world, gl_fault_is_memory(&error) ? OD_ERROR_OUT_OF_MEMORY : OD_ERROR_DRIVER,
                   "%s", error.text);
    return OD_OK;
}

OdResult od_draw(OdWorld *world, const OdView *view)
{
    WORLD_CALL(world, world->error.code)
    const Viewpoint viewpoint = read_viewpoint(world, view);
    HostState host;
    guest_enter(&host, &world->programs->gl->can);
    const OdResult result = draw_as_guest(world, view, &viewpoint);
    Renderer *r = world->renderer;
    if (r && r->gpu.timeline) { // memory ran out in the middle of the frame
        timeline_end(r->gpu.timeline);
        r->gpu.timeline = NULL;
        buffer_zero(&r->gpu, r->lists.ranges, SIZE_MAX);
    }
    guest_leave(&host);
    return result;
}
