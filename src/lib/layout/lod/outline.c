#include "lib/layout/lod/outline.h"

// How plainly a line shows, where an open border has 1.
static const float UV_SEAM_STRENGTH = 0.25f;
static const float FULL_CONTRAST = 0.3f; // of the square roots of two colours
static const float FAINTEST = 1e-3f;

enum { MOST_SEARCHED = 256 };

// The corner whose edge runs the other way, or NONE.
static uint32_t opposite_corner(const EditMesh *mesh, uint32_t corner)
{
    const Corner *corners = mesh->corners;
    const uint32_t from = corners[corner].point, to = corners[next_corner(corner)].point;
    const bool around_to = mesh->points[to].valence <= mesh->points[from].valence;
    uint32_t i = mesh->points[around_to ? to : from].first_corner;
    for (int step = 0; i != NONE && step < MOST_SEARCHED; i = corners[i].next, step++) {
        const uint32_t other = around_to ? i : next_corner(next_corner(i));
        if (corners[other].point == to && corners[next_corner(other)].point == from)
            return other;
    }
    return NONE;
}

static vec4s uvs_at(const EditMesh *mesh, uint32_t corner)
{
    const vec2s *uv = mesh->wedges[mesh->corners[corner].wedge].uv;
    return (vec4s){{uv[0].x, uv[0].y, uv[1].x, uv[1].y}};
}

static vec4s color_at(const EditMesh *mesh, uint32_t corner)
{
    const uint16_t *color = mesh->wedges[mesh->corners[corner].wedge].color;
    const vec4s linear = {{color[0], color[1], color[2], color[3]}};
    return glms_vec4_sqrt(glms_vec4_scale(linear, 1.0f / COLOR_ONE));
}

// The two triangles at an edge, unfolded into one plane.
typedef struct {
    uint32_t ends[2][2], tips[2]; // corners, per triangle
    float length;
    float along[2], heights[2]; // of the tips: the share of the edge, and the distance from it
} Hinge;

static Hinge hinge_of(const EditMesh *mesh, uint32_t corner, uint32_t opposite)
{
    Hinge hinge = {.ends = {{corner, next_corner(corner)}, {next_corner(opposite), opposite}},
                   .tips = {next_corner(next_corner(corner)), next_corner(next_corner(opposite))}};
    const vec3s start = place_of(mesh, mesh->corners[corner].point, 0);
    const vec3s edge =
        glms_vec3_sub(place_of(mesh, mesh->corners[hinge.ends[0][1]].point, 0), start);
    hinge.length = glms_vec3_norm(edge);
    for (int i = 0; i < 2; i++) {
        const vec3s tip =
            glms_vec3_sub(place_of(mesh, mesh->corners[hinge.tips[i]].point, 0), start);
        hinge.along[i] = glms_vec3_dot(tip, edge) / (hinge.length * hinge.length);
        hinge.heights[i] = glms_vec3_norm(glms_vec3_cross(tip, edge)) / hinge.length;
    }
    return hinge;
}

// How an attribute changes across a hinge.
typedef struct {
    float jump;  // from one side of the edge to the other
    float kink;  // how much its slope changes there
    float slope; // the steepest
} Change;

static Change change_across(const EditMesh *mesh, const Hinge *hinge,
                            vec4s (*attribute)(const EditMesh *, uint32_t))
{
    vec4s ends[2][2], slopes[2];
    for (int i = 0; i < 2; i++) {
        ends[i][0] = attribute(mesh, hinge->ends[i][0]);
        ends[i][1] = attribute(mesh, hinge->ends[i][1]);
        const vec4s foot = glms_vec4_lerp(ends[i][0], ends[i][1], hinge->along[i]);
        slopes[i] = glms_vec4_scale(glms_vec4_sub(attribute(mesh, hinge->tips[i]), foot),
                                    hinge->heights[i] > 1e-7f ? 1 / hinge->heights[i] : 0);
    }
    const float steepest = glm_max(glms_vec4_norm(slopes[0]), glms_vec4_norm(slopes[1]));
    return (Change){glm_max(glms_vec4_distance(ends[0][0], ends[1][0]),
                            glms_vec4_distance(ends[0][1], ends[1][1])),
                    glms_vec4_norm(glms_vec4_add(slopes[0], slopes[1])),
                    glm_max(steepest, glms_vec4_distance(ends[0][0], ends[0][1]) / hinge->length)};
}

// The difference between what the base colour map shows on the two sides of the edge.
static float texel_jump(const EditMesh *mesh, const Hinge *hinge)
{
    vec4s texels[2];
    for (int i = 0; i < 2; i++) {
        const uint32_t corners[] = {hinge->ends[i][0], hinge->ends[i][1], hinge->tips[i]};
        const Paint *paint = paint_of(mesh, mesh->corners[corners[0]].wedge);
        vec2s uv = glms_vec2_zero();
        for (int j = 0; j < 3; j++)
            uv =
                glms_vec2_muladds(paint_uv(paint, mesh->wedges[mesh->corners[corners[j]].wedge].uv),
                                  j < 2 ? 0.4f : 0.2f, uv);
        texels[i] = paint_texel(paint, uv, 0);
    }
    return glms_vec4_distance(texels[0], texels[1]);
}

static float strength_of(const EditMesh *mesh, const Hinge *hinge, bool colored)
{
    if (paint_of(mesh, mesh->corners[hinge->tips[0]].wedge) !=
        paint_of(mesh, mesh->corners[hinge->tips[1]].wedge))
        return 1;
    float strength = 0;
    if (colored) {
        const Change color = change_across(mesh, hinge, color_at);
        const float step = color.kink * glm_min(hinge->heights[0], hinge->heights[1]);
        strength = glm_min(glm_max(color.jump, step) / FULL_CONTRAST, 1);
        strength *= strength;
    }
    if (mesh->source->setting->uses_uvs) {
        const Change uv = change_across(mesh, hinge, uvs_at);
        const float slide = uv.jump > 1e-4f ? 1 : uv.slope > 0 ? glm_min(uv.kink / uv.slope, 1) : 0;
        strength = glm_max(strength, UV_SEAM_STRENGTH * slide * slide);
        const float contrast =
            uv.jump > 1e-4f ? glm_min(texel_jump(mesh, hinge) / FULL_CONTRAST, 1) : 0;
        strength = glm_max(strength, contrast * contrast);
    }
    return strength;
}

static void add_line(EditMesh *mesh, uint32_t corner, float strength, bool border)
{
    const uint32_t ends[] = {mesh->corners[corner].point, mesh->corners[next_corner(corner)].point};
    for (uint32_t pose = 0; pose < mesh->pose_count; pose++) {
        const Triangle t = triangle_at(mesh, corner / 3, pose);
        const vec3s start = place_of(mesh, ends[0], pose);
        const vec3s edge = glms_vec3_sub(place_of(mesh, ends[1], pose), start);
        const vec3s normal = unit_or_zero(area_vector(t.corners[0], t.corners[1], t.corners[2]));
        const double weight = (double)(strength * glms_vec3_norm(edge)) / 2;
        Quadric line = quadric_of_plane(unit_or_zero(glms_vec3_cross(edge, normal)), start, weight);
        if (border) {
            const Quadric face = quadric_of_plane(normal, start, weight);
            quadric_add(&line, &face, 1);
            line.weight = weight;
        }
        for (int i = 0; i < 2; i++) {
            quadric_add(&mesh->quadrics[(size_t)ends[i] * mesh->pose_count + pose].lines, &line, 1);
            mesh->on_border[ends[i]] |= border;
        }
    }
}

static bool has_colors(const Patch *patch)
{
    for (uint32_t i = 1; i < count_of(patch->vertices); i++)
        for (int channel = 0; channel < 4; channel++)
            if (patch->vertices[i].color[channel] != patch->vertices[0].color[channel])
                return true;
    return false;
}

void add_outlines(EditMesh *mesh)
{
    const bool colored = has_colors(mesh->patch);
    for (uint32_t corner = 0; corner < count_of(mesh->patch->indices); corner++) {
        const uint32_t from = mesh->corners[corner].point;
        if (from == NONE)
            continue;
        const uint32_t opposite = opposite_corner(mesh, corner);
        if (opposite == NONE) {
            add_line(mesh, corner, 1, true);
        } else if (corner < opposite && (colored || mesh->source->setting->uses_uvs)) {
            const Hinge hinge = hinge_of(mesh, corner, opposite);
            const float strength = hinge.length > 1e-12f ? strength_of(mesh, &hinge, colored) : 0;
            if (strength > FAINTEST) {
                add_line(mesh, corner, strength / 2, false);
                add_line(mesh, opposite, strength / 2, false);
            }
        }
    }
}
