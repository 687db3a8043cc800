#include "app/cli/json.h"

#include "app/scene/coordinates.h"
#include "base/memory.h"

json_t *json_text(const char *text)
{
    json_t *string = json_string(text);
    if (string)
        return string;
    char *ascii = format_text("%s", text);
    for (char *c = ascii; *c; c++)
        *c = *c & 0x80 ? '?' : *c;
    string = json_string(ascii);
    free(ascii);
    return string;
}

json_t *json_of_report(const FrameReport *report)
{
    const PageReport *pages = &report->pages;
    json_t *geometry = json_pack("{sI sI sI sI sI}",                            //
                                 "bytes", (json_int_t)pages->geometry_bytes,    //
                                 "budget", (json_int_t)pages->budget_bytes,     //
                                 "pages", (json_int_t)pages->all,               //
                                 "resident_pages", (json_int_t)pages->resident, //
                                 "missing_pages", (json_int_t)pages->missing);
    return json_pack("{ss ss sI sI sI sI s{sI sI sI} s{sI sI} so}",              //
                     "method", report->method,                                   //
                     "textures", report->textures,                               //
                     "draw_calls", (json_int_t)report->draw_calls,               //
                     "commands", (json_int_t)report->commands,                   //
                     "drawn_objects", (json_int_t)report->drawn_objects,         //
                     "drawn_triangles", (json_int_t)report->drawn_triangles,     //
                     "rejected", "frustum", (json_int_t)report->outside_frustum, //
                     "distance", (json_int_t)report->too_far,                    //
                     "occlusion", (json_int_t)report->occluded,                  //
                     "clusters", "tested", (json_int_t)report->clusters_tested,  //
                     "drawn", (json_int_t)report->clusters_drawn,                //
                     "geometry", geometry);
}

static bool printed;

bool json_was_printed(void)
{
    return printed;
}

static void print_and_release(json_t *json, size_t digits, FILE *file)
{
    printed |= file == stdout;
    json_dumpf(json, file, JSON_INDENT(2) | JSON_REAL_PRECISION(digits));
    fputc('\n', file);
    json_decref(json);
}

void json_print_to(json_t *json, FILE *file)
{
    print_and_release(json, 9, file);
}

void json_print(json_t *json)
{
    json_print_to(json, stdout);
}

void json_print_precisely(json_t *json)
{
    print_and_release(json, FILE_POINT_DIGITS, stdout);
}
