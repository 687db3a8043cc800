#include "app/bench/svg.h"

#include "app/bench/labels.h"
#include "app/methods/methods.h"

// Okabe and Ito's colours, which readers with any kind of colour vision can tell apart.
static const char *const COLORS[] = {"#999999", "#e69f00", "#009e73", "#cc79a7",
                                     "#d55e00", "#0072b2", "#56b4e9", "#000000"};

const char *svg_color_of(const Method *method)
{
    size_t index = 0;
    while (METHODS[index] && METHODS[index] != method)
        index++;
    return COLORS[index % LENGTH(COLORS)];
}

void svg_start(uint32_t height, FILE *file)
{
    fprintf(file,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%u' viewBox='0 0 %d %u' "
            "font-family='sans-serif' font-size='13' fill='#222'>\n"
            "<rect width='100%%' height='100%%' fill='white'/>\n",
            SVG_WIDTH, height, SVG_WIDTH, height);
}

void svg_print_text(const char *text, FILE *file)
{
    char *line = printable(text);
    for (const char *c = line; *c; c++)
        if (*c == '&' || *c == '<' || *c == '>')
            fprintf(file, "&#%d;", *c);
        else
            fputc(*c, file);
    free(line);
}

void svg_print_title(const Bench *bench, const char *what, const char *note, FILE *file)
{
    fprintf(file, "<text x='%d' y='28' font-size='17' font-weight='bold'>", SVG_MARGIN);
    svg_print_text(bench->scene, file);
    svg_print_text(what, file);
    fprintf(file, "</text>\n<text x='%d' y='48' fill='#666'>%s", SVG_MARGIN,
            bench->software ? "SOFTWARE DRIVER: " : "");
    svg_print_text(bench->renderer, file);
    fprintf(file, ", %ux%u. %s</text>\n", bench->width, bench->height, note);
}
