#include "app/viewer/overlay/canvas.h"

#include "base/memory.h"
#include "lib/layout/records.h"

enum { PANEL_RADIUS = 9 };

// The attributes of overlay/quad.vert.
struct Quad {
    float box[4], glyph[4];
    Color color; // with opacity in the top byte
};

void canvas_create(Canvas *canvas, Programs *programs)
{
    *canvas = (Canvas){.programs = programs, .scale = 1};
    font_create(&canvas->font);
    glCreateBuffers(1, &canvas->buffer);
    glCreateVertexArrays(1, &canvas->vertex_array);

    const GLuint array = canvas->vertex_array;
    glVertexArrayVertexBuffer(array, 0, canvas->buffer, 0, sizeof(Quad));
    glVertexArrayBindingDivisor(array, 0, 1);
    glVertexArrayAttribFormat(array, 0, 4, GL_FLOAT, GL_FALSE, offsetof(Quad, box));
    glVertexArrayAttribFormat(array, 1, 4, GL_FLOAT, GL_FALSE, offsetof(Quad, glyph));
    glVertexArrayAttribFormat(array, 2, GL_BGRA, GL_UNSIGNED_BYTE, GL_TRUE, offsetof(Quad, color));
    for (GLuint attribute = 0; attribute < 3; attribute++) {
        glEnableVertexArrayAttrib(array, attribute);
        glVertexArrayAttribBinding(array, attribute, 0);
    }
}

void canvas_destroy(Canvas *canvas)
{
    glDeleteVertexArrays(1, &canvas->vertex_array);
    glDeleteBuffers(1, &canvas->buffer);
    font_destroy(&canvas->font);
    arrfree(canvas->quads);
    arrfree(canvas->controls);
}

float canvas_pixels(const Canvas *canvas, float points)
{
    return roundf(points * canvas->scale);
}

void canvas_begin(Canvas *canvas, uint32_t width, uint32_t height, float scale)
{
    // Layouts mix points with columns of text, so a column must be a whole number of pixels.
    canvas->scale = glm_clamp(floorf(COLUMN * scale + 0.01f), 4, 48) / COLUMN;
    canvas->pixel_width = width;
    canvas->pixel_height = height;
    canvas->width = (float)width / canvas->scale;
    canvas->height = (float)height / canvas->scale;
    arrfree(canvas->quads);
    arrfree(canvas->controls);
}

void canvas_draw(Canvas *canvas, GLuint framebuffer)
{
    if (!canvas->quads)
        return;
    const Program *program = programs_get(
        canvas->programs, &(ProgramName){{"overlay/quad.vert", "overlay/quad.frag"}, {0}});
    if (!program)
        return;
    glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, "overlay");
    // New storage each time, so that the driver need not wait for the last frame's draw.
    glNamedBufferData(canvas->buffer, (GLsizeiptr)bytes_of(canvas->quads), canvas->quads,
                      GL_STREAM_DRAW);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, (GLsizei)canvas->pixel_width, (GLsizei)canvas->pixel_height);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glDisable(GL_FRAMEBUFFER_SRGB);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);

    glUseProgram(program->name);
    glUniform2f(0, (float)canvas->pixel_width, (float)canvas->pixel_height);
    glBindTextureUnit(TEXTURE_GLYPHS, canvas->font.atlas);
    glBindVertexArray(canvas->vertex_array);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)count_of(canvas->quads));
    glPopDebugGroup();
}

static Quad box_quad(const Canvas *canvas, Area area, float radius, Color color)
{
    const float left = canvas_pixels(canvas, area.x), top = canvas_pixels(canvas, area.y);
    const float width = canvas_pixels(canvas, area.x + area.width) - left;
    const float height = canvas_pixels(canvas, area.y + area.height) - top;
    return (Quad){{left, top, width, height},
                  {-1, -1, fminf(radius * canvas->scale, fminf(width, height) / 2)},
                  color ^ 0xff000000};
}

void canvas_box(Canvas *canvas, Area area, float radius, Color color)
{
    const Quad quad = box_quad(canvas, area, radius, color);
    if (quad.box[2] > 0 && quad.box[3] > 0)
        arrput(canvas->quads, quad);
}

void canvas_glyph(Canvas *canvas, const Glyph *glyph, float pen, float baseline, Color color)
{
    const Quad quad = {{pen + (float)glyph->left, baseline + (float)glyph->top, (float)glyph->width,
                        (float)glyph->height},
                       {(float)glyph->x, (float)glyph->y},
                       color ^ 0xff000000};
    if (glyph->width > 0)
        arrput(canvas->quads, quad);
}

bool canvas_control(Canvas *canvas, ControlKind kind, uint32_t value, Area area)
{
    arrput(canvas->controls, ((Control){kind, value, area, count_of(canvas->quads)}));
    const Control *hovered = &canvas->hovered;
    return hovered->kind == kind && hovered->area.x == area.x && hovered->area.y == area.y;
}

Control canvas_control_at(const Canvas *canvas, vec2s point, ControlKind kind)
{
    Control top = {0};
    for (uint32_t i = 0; i < count_of(canvas->controls); i++) {
        const Control *control = &canvas->controls[i];
        const Area area = control->area;
        if ((kind == CONTROL_NONE || control->kind == kind) && control->layer >= top.layer &&
            point.x >= area.x && point.x < area.x + area.width && point.y >= area.y &&
            point.y < area.y + area.height)
            top = *control;
    }
    return top;
}

uint32_t canvas_begin_panel(Canvas *canvas)
{
    arrput(canvas->quads, (Quad){0});
    return count_of(canvas->quads) - 1;
}

void canvas_end_panel(Canvas *canvas, uint32_t panel, Area area)
{
    canvas->quads[panel] = box_quad(canvas, area, PANEL_RADIUS, COLOR_PANEL);
    canvas->quads[panel].glyph[3] = fmaxf(floorf(canvas->scale), 1); // a rim, for dark pictures
}

float canvas_end_panel_at(Canvas *canvas, uint32_t panel, Area room, float bottom)
{
    room.height = bottom - room.y;
    canvas_end_panel(canvas, panel, room);
    arrput(canvas->controls, ((Control){CONTROL_PANEL, 0, room, panel}));
    return bottom;
}
