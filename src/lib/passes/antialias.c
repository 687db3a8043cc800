#include "lib/passes/antialias.h"

// The pattern of 8x multisampling, in sixteenths of a pixel: one in each row and each column.
static const int8_t OFFSETS[AA_SAMPLES][2] = {{1, -3}, {-1, 3},  {5, 1}, {-3, -5},
                                              {-5, 5}, {-7, -1}, {3, 7}, {7, -7}};

Antialiasing antialiasing_create(Gpu *gpu)
{
    return (Antialiasing){
        .sample = texture_create(gpu, "sample"),
        .pictures = {texture_create(gpu, "history"), texture_create(gpu, "history")},
        .sums = texture_create(gpu, "sums of samples"),
        .hashes = texture_create(gpu, "hashes of samples"),
        .uniforms = uniforms_create(gpu, "HistoryBlock")};
}

static void reserve(Gpu *gpu, Antialiasing *aa, uint32_t width, uint32_t height)
{
    if (texture_reserve(gpu, aa->sample, (TextureDesc){GL_SRGB8_ALPHA8, width, .height = height}))
        antialiasing_restart(aa);
    for (size_t i = 0; i < LENGTH(aa->pictures); i++)
        texture_reserve(gpu, aa->pictures[i],
                        (TextureDesc){GL_RGBA16F, width, height, .filter = GL_LINEAR});
    texture_reserve(gpu, aa->sums, (TextureDesc){GL_RGBA16UI, width, .height = height});
    texture_reserve(gpu, aa->hashes, (TextureDesc){GL_RG32UI, width, .height = height});
}

static bool sees_the_same(const GpuView *a, const GpuView *b)
{
    bool same = glms_vec3_eqv(a->eye, b->eye);
    for (int i = 0; i < 4; i++)
        same &= glms_vec4_eqv(a->to_clip.col[i], b->to_clip.col[i]);
    return same;
}

// The frustum's sides move with the projection, unless the view has none.
static void shift_view(GpuView *view, const int8_t offset[2])
{
    mat4s rows = glms_mat4_transpose(view->to_clip);
    for (int axis = 0; axis < 2; axis++) {
        const float shift = 2 * (float)offset[axis] / 16 / view->size.raw[axis];
        rows.col[axis] = glms_vec4_add(rows.col[axis], glms_vec4_scale(rows.col[3], shift));
        for (int side = 0; side < 2 && !isinf(view->planes[2 * axis + side].w); side++) {
            const vec4s plane =
                glms_vec4_add(rows.col[3], glms_vec4_scale(rows.col[axis], side ? -1 : 1));
            view->planes[2 * axis + side] = glms_vec4_divs(plane, glms_vec3_norm(glms_vec3(plane)));
        }
    }
    view->to_clip = glms_mat4_transpose(rows);
}

void choose_sample(Gpu *gpu, const GpuScene *scene, Antialiasing *aa, GpuView *view,
                   bool scene_changed)
{
    reserve(gpu, aa, (uint32_t)view->size.x, (uint32_t)view->size.y);
    const GpuView *last = &aa->last_view;
    aa->still_frames =
        aa->frames > 0 && sees_the_same(view, last) ? MIN(aa->still_frames + 1, AA_SAMPLES) : 0;
    const mat4s to_last_eye = glms_translate_make(glms_vec3_sub(view->eye, last->eye));
    const GpuHistory history = {
        .to_last_clip =
            glms_mat4_mul(glms_mat4_mul(last->to_clip, to_last_eye), glms_mat4_inv(view->to_clip)),
        .last_update = aa->last_update,
        .sample_index = aa->frames % AA_SAMPLES,
        .last_frame = aa->frames == 0                          ? LAST_FRAME_MISSING
                      : aa->still_frames == AA_SAMPLES         ? LAST_FRAMES_COMPARABLE
                      : aa->still_frames > 0 && !scene_changed ? LAST_FRAME_SAME
                                                               : LAST_FRAME_DIFFERS};
    uniforms_write(gpu, aa->uniforms, &history, sizeof history);
    aa->last_view = *view;
    aa->last_update = scene->update;
    aa->frames++;
    shift_view(view, OFFSETS[history.sample_index]);
}

void antialias(Gpu *gpu, const GpuScene *scene, const View *view, const Antialiasing *aa,
               Buffer *picture, Texture *depth, Texture *identities, Texture *color)
{
    gpu_time_as(gpu, PASS_ANTIALIAS);
    run_pass(gpu, &(Pass){.shaders = {"picture/antialias.comp"},
                          .variant = {.options = identities ? WITH_IDENTIFY : 0},
                          .reads = {SCENE_BLOCKS(scene, view), scene->last_places, picture,
                                    aa->uniforms},
                          .samples = {{TEXTURE_COLOR, .texture = aa->sample},
                                      {TEXTURE_DEPTH, .texture = depth},
                                      {TEXTURE_IDENTITIES, .texture = identities},
                                      {TEXTURE_HISTORY, .texture = aa->pictures[aa->frames % 2]}},
                          .images = {{IMAGE_COLOR, .texture = color},
                                     {IMAGE_HISTORY, .texture = aa->pictures[1 - aa->frames % 2]},
                                     {IMAGE_SUMS, .texture = aa->sums},
                                     {IMAGE_HASHES, .texture = aa->hashes}},
                          .groups = per_texel(color)});
}
