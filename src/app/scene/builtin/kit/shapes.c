#include "app/scene/builtin/kit/shapes.h"

Shapes shapes_start(void)
{
    return (Shapes){.place = transform_identity(), .color = v3(1, 1, 1)};
}

uint32_t shapes_finish(Shapes *shapes, Scene *scene, const char *name)
{
    name_mesh(&scene->names, count_of(scene->meshes), names_add_text(&scene->names, name));
    arrput(scene->meshes, shapes->mesh);
    *shapes = shapes_start();
    return count_of(scene->meshes) - 1;
}

void shapes_move(Shapes *shapes, vec3s position, float yaw)
{
    shapes->place = transform_upright(position, yaw, v3(1, 1, 1));
}

uint32_t shapes_vertex(Shapes *shapes, vec3s position, vec3s normal, vec2s uv)
{
    Vertex vertex = {.position = transform_point(&shapes->place, position),
                     .normal = glms_vec3_normalize(transform_direction(&shapes->place, normal)),
                     .uv = {uv},
                     .color = COLOR_WHITE};
    for (int channel = 0; channel < 3; channel++)
        vertex.color[channel] = color_channel(shapes->color.raw[channel]);
    arrput(shapes->mesh.vertices, vertex);
    for (uint32_t i = 0; i < shapes->mesh.influence_count; i++)
        arrput(shapes->mesh.skin, (i == 0 ? (Influence){shapes->joint, 1} : (Influence){0}));
    return count_of(shapes->mesh.vertices) - 1;
}

// Tips and ridges come from faces with corners that coincide; their empty halves are left out.
void shapes_triangle(Shapes *shapes, uint32_t a, uint32_t b, uint32_t c)
{
    const uint32_t corners[] = {a, b, c};
    for (int i = 0; i < 3; i++)
        if (glms_vec3_eqv(shapes->mesh.vertices[corners[i]].position,
                          shapes->mesh.vertices[corners[(i + 1) % 3]].position))
            return;
    for (int i = 0; i < 3; i++)
        arrput(shapes->mesh.indices, corners[i]);
}

void shapes_polygon(Shapes *shapes, const vec3s *corners, const vec2s *uvs, uint32_t count)
{
    vec3s normal = v3(0, 0, 0);
    for (uint32_t i = 2; i < count; i++)
        normal = glms_vec3_add(normal, glms_vec3_cross(glms_vec3_sub(corners[i - 1], corners[0]),
                                                       glms_vec3_sub(corners[i], corners[0])));
    const uint32_t first = count_of(shapes->mesh.vertices);
    for (uint32_t i = 0; i < count; i++)
        shapes_vertex(shapes, corners[i], normal, uvs ? uvs[i] : v2(0, 0));
    for (uint32_t i = 2; i < count; i++)
        shapes_triangle(shapes, first, first + i - 1, first + i);
}

void shapes_quad(Shapes *shapes, const vec3s corners[4], vec2s repeats)
{
    const vec2s uvs[] = {v2(0, 1), v2(repeats.x, 1), v2(repeats.x, 1 - repeats.y),
                         v2(0, 1 - repeats.y)};
    shapes_polygon(shapes, corners, uvs, 4);
}

// Counter-clockwise from above.
static vec3s corner_of(Box box, int corner, float y)
{
    corner %= 4;
    return v3(corner == 1 || corner == 2 ? box.high.x : box.low.x, y,
              corner < 2 ? box.high.z : box.low.z);
}

void shapes_top(Shapes *shapes, Box box, float period)
{
    vec3s corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = corner_of(box, i, box.high.y);
    const vec3s size = glms_vec3_sub(box.high, box.low);
    shapes_quad(shapes, corners, v2(size.x / period, size.z / period));
}

void shapes_slopes(Shapes *shapes, Box base, Box top, vec2s period)
{
    for (int side = 0; side < 4; side++) {
        const vec3s corners[] = {
            corner_of(base, side, base.low.y), corner_of(base, side + 1, base.low.y),
            corner_of(top, side + 1, top.high.y), corner_of(top, side, top.high.y)};
        const vec3s along = glms_vec3_normalize(glms_vec3_sub(corners[1], corners[0]));
        vec2s uvs[4];
        for (int i = 0; i < 4; i++) {
            const vec3s offset = glms_vec3_sub(corners[i], corners[0]);
            const float across = glms_vec3_dot(offset, along);
            const float up = glms_vec3_norm(v3_along(offset, along, -across));
            uvs[i] = v2(across / period.x, 1 - up / period.y);
        }
        shapes_polygon(shapes, corners, uvs, 4);
    }
}

void shapes_sides(Shapes *shapes, Box box, vec2s period)
{
    shapes_slopes(shapes, box, box, period);
}

void shapes_block(Shapes *shapes, Box box)
{
    shapes_sides(shapes, box, v2(4, 4));
    shapes_top(shapes, box, 4);
}

void shapes_box(Shapes *shapes, Box box)
{
    shapes_block(shapes, box);
    vec3s corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = corner_of(box, 3 - i, box.low.y);
    shapes_polygon(shapes, corners, NULL, 4);
}

static vec3s lathe_point(const Lathe *lathe, uint32_t ring, uint32_t side)
{
    side %= lathe->sides;
    Random random = {(uint64_t)lathe->seed << 32 | ring << 16 | side};
    const float outwards = random_between(&random, -lathe->lumps, lathe->lumps);
    const float upwards = random_between(&random, -lathe->lumps, lathe->lumps);
    const float angle = 2 * GLM_PIf * ((float)side + 0.5f) / (float)lathe->sides;
    const float radius = lathe->rings[ring].radius * (1 + outwards);
    return v3(radius * sinf(angle), lathe->rings[ring].y + radius * upwards,
              radius * cosf(angle) * (1 - lathe->squash));
}

static vec2s lathe_uv(const Lathe *lathe, uint32_t ring, uint32_t side)
{
    const vec2s share =
        v2((float)side / (float)lathe->sides, 1 - (float)ring / (float)(lathe->ring_count - 1));
    return glms_vec2_mul(share, lathe->uv_size);
}

static vec3s lathe_normal(const Lathe *lathe, uint32_t ring, uint32_t side)
{
    if (lathe->rings[ring].radius == 0)
        return v3(0, ring == 0 ? -1.0f : 1.0f, 0);
    const vec3s round = glms_vec3_sub(lathe_point(lathe, ring, side + 1),
                                      lathe_point(lathe, ring, side + lathe->sides - 1));
    const vec3s up = glms_vec3_sub(lathe_point(lathe, MIN(ring + 1, lathe->ring_count - 1), side),
                                   lathe_point(lathe, ring - (ring > 0), side));
    return glms_vec3_cross(glms_vec3_normalize(round), glms_vec3_normalize(up));
}

static void add_smooth_skin(Shapes *shapes, const Lathe *lathe)
{
    const vec3s color = shapes->color;
    for (uint32_t ring = 0; ring < lathe->ring_count; ring++) {
        shapes->color = glms_vec3_scale(color, 1 - lathe->rings[ring].shade);
        for (uint32_t side = 0; side <= lathe->sides; side++) {
            const uint32_t above =
                shapes_vertex(shapes, lathe_point(lathe, ring, side),
                              lathe_normal(lathe, ring, side), lathe_uv(lathe, ring, side));
            if (ring == 0 || side == 0)
                continue;
            const uint32_t below = above - lathe->sides - 1;
            shapes_triangle(shapes, below - 1, below, above);
            shapes_triangle(shapes, below - 1, above, above - 1);
        }
    }
    shapes->color = color;
}

static void add_facets(Shapes *shapes, const Lathe *lathe)
{
    for (uint32_t ring = 0; ring + 1 < lathe->ring_count; ring++)
        for (uint32_t side = 0; side < lathe->sides; side++) {
            vec3s corners[4];
            vec2s uvs[4];
            for (uint32_t i = 0; i < 4; i++) {
                corners[i] = lathe_point(lathe, ring + i / 2, side + (i == 1 || i == 2));
                uvs[i] = lathe_uv(lathe, ring + i / 2, side + (i == 1 || i == 2));
            }
            shapes_polygon(shapes, corners, uvs, 4);
        }
}

static void add_cap(Shapes *shapes, const Lathe *lathe, uint32_t ring)
{
    vec3s *corners = allocate(lathe->sides, sizeof *corners);
    for (uint32_t side = 0; side < lathe->sides; side++)
        corners[side] = lathe_point(lathe, ring, ring == 0 ? lathe->sides - side : side);
    shapes_polygon(shapes, corners, NULL, lathe->sides);
    free(corners);
}

void shapes_lathe(Shapes *shapes, const Lathe *lathe)
{
    (lathe->smooth ? add_smooth_skin : add_facets)(shapes, lathe);
    const uint32_t ends[] = {0, lathe->ring_count - 1};
    for (int i = 0; i < 2; i++)
        if (lathe->capped && lathe->rings[ends[i]].radius > 0)
            add_cap(shapes, lathe, ends[i]);
}

void shapes_shade_base(Shapes *shapes, float height, float amount)
{
    for (uint32_t i = 0; i < count_of(shapes->mesh.vertices); i++) {
        Vertex *vertex = &shapes->mesh.vertices[i];
        const float light = 1 - amount * (1 - glm_clamp_zo(vertex->position.y / height));
        for (int channel = 0; channel < 3; channel++)
            vertex->color[channel] = (uint16_t)((float)vertex->color[channel] * light);
    }
}
