// What PLY's records mean. The format leaves that open; these are the names in common use, with
// MeshLab's for textures.
#include "app/scene/read/ply/ply.h"

#include <string.h>

#include "app/scene/read/faces/faces.h"
#include "app/scene/read/phong/phong.h"
#include "app/scene/read/ply/records.h"

// The properties that make up a vector. It is absent unless the element has them all.
typedef struct {
    const PlyProperty *parts[3];
    bool present;
} Vector;

typedef struct {
    const PlyProperty *indices, *uvs, *texture;
    Vector color;
    bool is_strips;
} FaceLayout;

typedef struct {
    PlyFile ply;
    Faces faces; // with a group for each texture, and a last one for faces without
    bool has_vertex_uvs, has_vertex_colors, vertex_colors_vary;
} PlyParser;

static Vector find_vector(const PlyElement *element, const char *x, const char *y, const char *z)
{
    Vector vector = {.parts = {ply_find_number(element, x), ply_find_number(element, y),
                               ply_find_number(element, z)}};
    vector.present = vector.parts[0] && vector.parts[1] && vector.parts[2];
    return vector;
}

static Point vector_value(const PlyParser *parser, const Vector *vector)
{
    const double *values = parser->ply.values;
    return (Point){{values[vector->parts[0]->first], values[vector->parts[1]->first],
                    values[vector->parts[2]->first]}};
}

static Vector find_color(const PlyElement *element)
{
    return find_vector(element, "red r diffuse_red", "green g diffuse_green",
                       "blue b diffuse_blue");
}

static void add_color(PlyParser *parser, const Vector *color)
{
    const PlyType type = color->parts[0]->type;
    if (!type.is_real)
        parser->faces.least_white = type.size == 2 && !type.is_signed ? UINT16_MAX : UINT8_MAX;
    const Point value = vector_value(parser, color);
    arrput(parser->faces.colors, v3_or_zero(value.of));
}

static void add_uv(PlyParser *parser, uint32_t u, uint32_t v)
{
    const double *values = parser->ply.values;
    arrput(parser->faces.uvs, ((vec2s){{float_or_zero(values[u]), float_or_zero(values[v])}}));
}

static void read_vertices(PlyParser *parser, PlyElement *element)
{
    const Vector position = find_vector(element, "x", "y", "z"), color = find_color(element),
                 normal = find_vector(element, "nx normal_x", "ny normal_y", "nz normal_z");
    const PlyProperty *u = ply_find_number(element, "u s texture_u texture_s"),
                      *v = ply_find_number(element, "v t texture_v texture_t");
    Reading *reading = parser->ply.reading;
    if (!position.present) {
        reading_fail(reading, "its vertices lack x, y or z");
        return;
    }
    if (element->count > LIMIT_VERTICES)
        reading_reserve_mesh(reading, element->count, 0); // refuses it before the work
    parser->has_vertex_uvs = u && v;
    parser->has_vertex_colors = color.present;
    for (uint64_t i = 0; i < element->count && ply_read_record(&parser->ply, element); i++) {
        arrput(parser->faces.positions, vector_value(parser, &position));
        if (normal.present) {
            const Point value = vector_value(parser, &normal);
            arrput(parser->faces.normals, v3_or_zero(value.of));
        }
        if (u && v)
            add_uv(parser, u->first, v->first);
        if (color.present)
            add_color(parser, &color);
    }
}

static FaceCorner make_corner(const PlyParser *parser, double index, uint64_t face)
{
    const uint32_t count = count_of(parser->faces.positions);
    if (!(index >= 0 && index < count) || index != (uint32_t)index) {
        reading_fail(parser->ply.reading,
                     "face %.0f: index %.17g is out of range: there are %u vertices", (double)face,
                     index, count);
        return (FaceCorner){0};
    }
    const uint32_t vertex = (uint32_t)index;
    return (FaceCorner){vertex, parser->has_vertex_uvs ? vertex : NONE,
                        parser->faces.normals ? vertex : NONE,
                        parser->has_vertex_colors ? vertex : NONE};
}

static FaceGroup *choose_group(PlyParser *parser, const FaceLayout *layout, bool has_uvs)
{
    const uint32_t textures = count_of(parser->ply.textures);
    const double texture = layout->texture ? parser->ply.values[layout->texture->first] : 0;
    const bool textured = has_uvs && texture >= 0 && texture < textures;
    return &parser->faces.groups[textured ? (uint32_t)texture : textures];
}

static void add_polygon(PlyParser *parser, const FaceLayout *layout, uint64_t face)
{
    const PlyProperty *indices = layout->indices, *uvs = layout->uvs;
    const bool has_corner_uvs = uvs && uvs->count >= 2 * indices->count;
    FaceGroup *group = choose_group(parser, layout, has_corner_uvs || parser->has_vertex_uvs);
    if (layout->color.present)
        add_color(parser, &layout->color);
    for (uint32_t i = 0; i < indices->count && i <= LIMIT_FACE_CORNERS; i++) {
        FaceCorner corner = make_corner(parser, parser->ply.values[indices->first + i], face);
        if (layout->color.present)
            corner.color = count_of(parser->faces.colors) - 1;
        if (has_corner_uvs) {
            corner.uv = count_of(parser->faces.uvs);
            add_uv(parser, uvs->first + 2 * i, uvs->first + 2 * i + 1);
        }
        arrput(group->corners, corner);
    }
    faces_close(&parser->faces, group, parser->ply.reading);
}

// An index of -1 ends a strip. Every other triangle of one winds backwards.
static void add_strips(PlyParser *parser, const FaceLayout *layout, uint64_t face)
{
    FaceGroup *group = choose_group(parser, layout, parser->has_vertex_uvs);
    uint32_t length = 0;
    for (uint32_t i = 0; i < layout->indices->count; i++) {
        const double *last = &parser->ply.values[layout->indices->first + i];
        length = *last == -1 ? 0 : length + 1;
        if (length < 3 || last[0] == last[-1] || last[0] == last[-2] || last[-1] == last[-2])
            continue;
        arrput(group->corners, make_corner(parser, last[length % 2 ? -2 : -1], face));
        arrput(group->corners, make_corner(parser, last[length % 2 ? -1 : -2], face));
        arrput(group->corners, make_corner(parser, last[0], face));
        faces_close(&parser->faces, group, parser->ply.reading);
    }
}

// Where both have colours, one set is usually a default that the program wrote for all.
static bool vertex_colors_vary(const PlyParser *parser)
{
    for (uint32_t i = 1; parser->has_vertex_colors && i < count_of(parser->faces.positions); i++)
        if (!glms_vec3_eqv(parser->faces.colors[i], parser->faces.colors[0]))
            return true;
    return false;
}

static void read_faces(PlyParser *parser, PlyElement *element)
{
    FaceLayout layout = {.indices = ply_find_list(element, "vertex_indices vertex_index"),
                         .uvs = ply_find_list(element, "texcoord"),
                         .texture = ply_find_number(element, "texnumber"),
                         .color = find_color(element),
                         .is_strips = word_is(element->name, "tristrips")};
    if (!layout.indices) {
        reading_fail(parser->ply.reading, "its faces lack the list \"vertex_indices\"");
        return;
    }
    layout.color.present = layout.color.present && !layout.is_strips && !parser->vertex_colors_vary;
    if (layout.color.present && parser->has_vertex_colors) { // they may be on another scale
        memset(parser->faces.colors, 0, bytes_of(parser->faces.colors));
        parser->faces.least_white = 0;
        parser->has_vertex_colors = false;
    }
    for (uint64_t i = 0; i < element->count && ply_read_record(&parser->ply, element); i++)
        (layout.is_strips ? add_strips : add_polygon)(parser, &layout, i);
}

static void skip_element(PlyFile *ply, PlyElement *element)
{
    for (uint64_t i = 0; element->properties && i < element->count; i++)
        if (!ply_read_record(ply, element))
            return;
}

// Faces need the vertices, which a file may put after them.
static void read_body(PlyParser *parser)
{
    PlyFile *ply = &parser->ply;
    const Text start = ply->body;
    uint32_t vertices = 0;
    for (; vertices < count_of(ply->elements) && !word_is(ply->elements[vertices].name, "vertex");
         vertices++)
        skip_element(ply, &ply->elements[vertices]);
    if (vertices < count_of(ply->elements) && ply->elements[vertices].count > 0)
        read_vertices(parser, &ply->elements[vertices]);
    parser->vertex_colors_vary = vertex_colors_vary(parser);
    const Text after_vertices = ply->body;

    ply->body = start;
    for (uint32_t i = 0; i < count_of(ply->elements) && !ply->reading->failed; i++) {
        PlyElement *element = &ply->elements[i];
        if (i == vertices)
            ply->body = after_vertices;
        else if (element->count > 0 && word_is_among(element->name, "face tristrips"))
            read_faces(parser, element);
        else
            skip_element(ply, element);
        parser->faces.has_points_or_lines |= element->count > 0 && word_is(element->name, "edge");
    }
    if (ply->is_text && text_any_word(&ply->body).length > 0)
        reading_warn(
            ply->reading,
            format_text(
                "from line %u on, it holds more than its header declares, which is left out",
                ply->body.line));
}

static uint32_t textured_material(Reading *reading, Word file)
{
    char *name = word_copy(file);
    Phong phong = phong_plain();
    phong.maps[PHONG_DIFFUSE] =
        (PhongMap){.map = map_of_image(phong_image_file(reading, name, NULL)), .strength = 1};
    free(name);
    return phong_add(reading, &phong);
}

bool ply_read(Reading *reading, Bytes file)
{
    PlyParser parser = {0};
    if (ply_open(&parser.ply, file, reading)) {
        const uint32_t textures = count_of(parser.ply.textures);
        for (uint32_t i = 0; i <= textures; i++)
            faces_add_group(&parser.faces, NONE);
        read_body(&parser);
        for (uint32_t i = 0; i < textures; i++)
            if (parser.faces.groups[i].closed > 0)
                parser.faces.groups[i].material =
                    textured_material(reading, parser.ply.textures[i]);
    }
    ply_close(&parser.ply);
    return faces_finish(&parser.faces, reading);
}
