// "Object Files (.obj)", appendix B1 of Wavefront's Advanced Visualizer manual, less its curves and
// surfaces, and with the vertex colours that scanners add.
#include "app/scene/read/obj/obj.h"

#include <inttypes.h>
#include <string.h>

#include "app/scene/read/faces/faces.h"
#include "app/scene/read/obj/mtl.h"

typedef enum { LIST_POSITIONS, LIST_UVS, LIST_NORMALS, LISTS } List;

typedef struct {
    uint32_t group;          // the latest with this material
    uint32_t scene_material; // once the libraries have been searched
    bool searched;
} MaterialUse;

typedef struct {
    Reading *reading;
    Text text;
    Faces faces; // until the end, a group's material is an index in `materials`
    MtlLibraries libraries;
    struct {
        char *key; // as "usemtl" names it; the first is empty
        MaterialUse value;
    } * materials;
    uint32_t material;
    Word object_name;     // of the latest "o" or "g"
    Name name;            // for the faces that follow
    Name o_name;          // of the latest "o"
    uint32_t first_group; // of this object, which has a group for each material

    // A face may come before its vertices, so indices are checked at the end.
    struct {
        int64_t index;
        uint32_t line;
    } highest[LISTS];
    bool has_ignored;
} ObjParser;

static uint32_t list_length(const Faces *faces, List list)
{
    return list == LIST_POSITIONS ? count_of(faces->positions)
           : list == LIST_UVS     ? count_of(faces->uvs)
                                  : count_of(faces->normals);
}

// Reads at least `least` and at most `most`, and returns how many.
static int read_numbers(ObjParser *parser, double *values, int least, int most)
{
    for (int count = 0; count < most; count++) {
        const Word word = text_word(&parser->text);
        if (word.length == 0 && count >= least)
            return count;
        values[count] = text_real(&parser->text, word, parser->reading);
    }
    return most;
}

// A fourth number alone is a weight, which only curves use. Three more are a colour.
static void read_vertex(ObjParser *parser)
{
    Faces *faces = &parser->faces;
    double values[6];
    if (read_numbers(parser, values, 3, 6) == 6) {
        while (count_of(faces->colors) < count_of(faces->positions))
            arrput(faces->colors, v3(-1, 0, 0)); // marks a vertex that has none
        arrput(faces->colors, glms_vec3_maxv(v3_or_zero(values + 3), v3(0, 0, 0)));
    }
    arrput(faces->positions, ((Point){{values[0], values[1], values[2]}}));
}

static void read_uv(ObjParser *parser)
{
    double values[2] = {0};
    read_numbers(parser, values, 1, 2);
    arrput(parser->faces.uvs, ((vec2s){{float_or_zero(values[0]), float_or_zero(values[1])}}));
}

static void read_normal(ObjParser *parser)
{
    double values[3];
    read_numbers(parser, values, 3, 3);
    arrput(parser->faces.normals, v3_or_zero(values));
}

static void refuse_index(ObjParser *parser, uint32_t line, int64_t index, List list)
{
    static const char *const NAMES[LISTS] = {"vertices", "texture vertices", "normals"};
    reading_fail(parser->reading, "line %u: index %" PRId64 " is out of range: there are %u %s%s",
                 line, index, list_length(&parser->faces, list), NAMES[list],
                 index == 0 ? ", counted from 1" : "");
}

// They count from 1, or back from the end if negative. Some programs write 0 for no UV or normal.
static uint32_t read_index(ObjParser *parser, Word word, List list)
{
    int64_t index = 0;
    if (word.length > 0 && !word_integer(word, &index))
        reading_fail(parser->reading, "line %u: \"%.*s\" is not an index", parser->text.line,
                     SHOW_WORD(word));
    const int64_t from_zero = index < 0 ? index + list_length(&parser->faces, list) : index - 1;
    if (from_zero < 0 && (index < 0 || list == LIST_POSITIONS))
        refuse_index(parser, parser->text.line, index, list);
    if (index > parser->highest[list].index) {
        parser->highest[list].index = index;
        parser->highest[list].line = parser->text.line;
    }
    return (uint32_t)from_zero;
}

// v, v/vt, v//vn or v/vt/vn
static FaceCorner read_corner(ObjParser *parser, Word word)
{
    uint32_t indices[LISTS] = {NONE, NONE, NONE};
    const char *next = word.start, *end = next + word.length;
    for (List list = 0; list < LISTS && next < end; list++) {
        const char *slash = next;
        while (slash < end && *slash != '/')
            slash++;
        indices[list] = read_index(parser, (Word){next, (size_t)(slash - next)}, list);
        next = slash + (slash < end);
    }
    return (FaceCorner){indices[LIST_POSITIONS], indices[LIST_UVS], indices[LIST_NORMALS], NONE};
}

static void read_face(ObjParser *parser)
{
    MaterialUse *use = &parser->materials[parser->material].value;
    if (use->group == NONE || use->group < parser->first_group) {
        use->group = faces_add_group(&parser->faces, parser->material);
        parser->faces.groups[use->group].name = parser->name;
    }
    FaceGroup *group = &parser->faces.groups[use->group];
    Word word = text_word(&parser->text);
    for (int i = 0; i <= LIMIT_FACE_CORNERS && word.length > 0;
         i++, word = text_word(&parser->text))
        arrput(group->corners, read_corner(parser, word));
    if (count_of(group->corners) - group->closed < 3 && parser->text.next == parser->text.end)
        reading_fail(parser->reading, "it is cut short at line %u", parser->text.line);
    faces_close(&parser->faces, group, parser->reading);
}

// Faces in the default group go by the name of their object.
static void start_object(ObjParser *parser, Word keyword, Word name)
{
    const Word last = parser->object_name;
    const bool is_object = word_is(keyword, "o");
    if (name.length != last.length || memcmp(name.start, last.start, name.length) != 0) {
        parser->first_group = count_of(parser->faces.groups);
        parser->name = !is_object && (name.length == 0 || word_is_among(name, "default (null)"))
                           ? parser->o_name
                           : names_add(&parser->reading->scene.names, name.start, name.length);
    }
    if (is_object)
        parser->o_name = parser->name;
    parser->object_name = name;
}

static void choose_material(ObjParser *parser, Word word)
{
    char *name = word_copy(word);
    if (shgeti(parser->materials, name) < 0)
        shput(parser->materials, name, ((MaterialUse){.group = NONE}));
    parser->material = (uint32_t)shgeti(parser->materials, name);
    free(name);
}

static void ignore(ObjParser *parser, Word keyword)
{
    const bool changes_nothing_here = word_is_among(
        keyword, "s vp mg lod bevel c_interp d_interp shadow_obj trace_obj maplib usemap");
    if (!changes_nothing_here && !parser->has_ignored)
        reading_warn(
            parser->reading,
            format_text(
                "line %u: \"%.*s\" is ignored, as are other statements that are not for polygons",
                parser->text.line, SHOW_WORD(keyword)));
    parser->has_ignored |= !changes_nothing_here;
}

static void read_statement(ObjParser *parser, Word keyword)
{
    if (word_is(keyword, "v"))
        read_vertex(parser);
    else if (word_is(keyword, "vt"))
        read_uv(parser);
    else if (word_is(keyword, "vn"))
        read_normal(parser);
    else if (word_is(keyword, "f") || word_is(keyword, "fo"))
        read_face(parser);
    else if (word_is_among(keyword, "p l"))
        parser->faces.has_points_or_lines = true;
    else if (word_is_among(keyword, "o g"))
        start_object(parser, keyword, text_name(&parser->text));
    else if (word_is(keyword, "usemtl"))
        choose_material(parser, text_name(&parser->text));
    else if (word_is(keyword, "mtllib"))
        mtl_load(&parser->libraries, text_name(&parser->text), parser->reading);
    else
        ignore(parser, keyword);
    while (text_word(&parser->text).length > 0) // through any lines that continue it
        continue;
}

// Programs that leave out all UVs or all normals often leave their indices in.
static void check_indices(ObjParser *parser)
{
    for (List list = 0; list < LISTS; list++) {
        const uint32_t length = list_length(&parser->faces, list);
        if (parser->highest[list].index > length && (length > 0 || list == LIST_POSITIONS))
            refuse_index(parser, parser->highest[list].line, parser->highest[list].index, list);
    }
}

static uint32_t scene_material(ObjParser *parser, uint32_t material)
{
    MaterialUse *use = &parser->materials[material].value;
    const char *name = parser->materials[material].key;
    if (use->searched)
        return use->scene_material;
    use->searched = true;
    use->scene_material = mtl_use(&parser->libraries, name, parser->reading);
    Names *names = &parser->reading->scene.names;
    if (use->scene_material != NONE)
        name_material(names, use->scene_material, names_add_text(names, name));
    const bool means_none = !name[0] || strcmp(name, "(null)") == 0 || strcmp(name, "None") == 0;
    if (use->scene_material == NONE && !means_none && !parser->libraries.incomplete)
        reading_warn(parser->reading, format_text("no library has the material \"%.200s\"", name));
    return use->scene_material;
}

static void finish_group(ObjParser *parser, FaceGroup *group)
{
    const Faces *faces = &parser->faces;
    for (FaceCorner *corner = group->corners; corner < group->corners + group->closed; corner++) {
        const bool colored =
            corner->position < count_of(faces->colors) && faces->colors[corner->position].x >= 0;
        *corner =
            (FaceCorner){corner->position, faces->uvs ? corner->uv : NONE,
                         faces->normals ? corner->normal : NONE, colored ? corner->position : NONE};
    }
    group->material = scene_material(parser, group->material);
}

bool obj_read(Reading *reading, Bytes file)
{
    ObjParser parser = {.reading = reading, .text = text_start(file), .object_name = {"", 0}};
    parser.text.wavefront_marks = true;
    parser.faces.plain_is_grey = true;
    if (text_is_binary(&parser.text, file.size))
        return refuse(reading, "it is damaged, or not a Wavefront OBJ file: it is not text");
    sh_new_strdup(parser.materials);
    choose_material(&parser, (Word){"", 0});
    for (Word keyword; !reading->failed && (keyword = text_any_word(&parser.text)).length > 0;) {
        read_statement(&parser, keyword);
        text_skip_line(&parser.text);
    }
    if (parser.has_ignored && !parser.faces.positions)
        reading_fail(reading, "it is not a Wavefront OBJ file: it has no vertices");
    check_indices(&parser);
    for (uint32_t i = 0; i < count_of(parser.faces.groups) && !reading->failed; i++)
        if (parser.faces.groups[i].closed > 0)
            finish_group(&parser, &parser.faces.groups[i]);
    mtl_free(&parser.libraries);
    shfree(parser.materials);
    return faces_finish(&parser.faces, reading);
}
