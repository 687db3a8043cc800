// A libFuzzer target for our smaller parsers. The first byte of an input says which gets the rest:
// 'a' a lab's answer sheet, anything else a shader and a driver's log.
#include <string.h>

#include "app/lab/sheet.h"
#include "base/embedded.h"
#include "base/memory.h"
#include "base/os.h"
#include "lib/gpu/source.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

const EmbeddedFile embedded_files[] = {{"glsl/prelude.glsl", "", 0}, {0}};

static void expand_and_explain(Bytes text)
{
    Error error;
    if (!os_write_file("a.comp", text.data, text.size, &error))
        abort();
    Source source;
    const ShaderPlaces places = {.folder = ".", .only_paths = (const char *[]){"a.comp", NULL}};
    if (source_expand(&source, &places, 46, "a.comp", (Variant){0}, &error))
        source_explain(&source, (const char *)text.data, &error);
    source_free(&source);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0)
        return 0;
    const Bytes rest = {memcpy(allocate(size, 1), data + 1, size - 1), size - 1};
    double number = 1;
    if (data[0] != 'a')
        expand_and_explain(rest);
    else if (sheet_measure((const char *)rest.data, "cpu_ms", &number, &(Error){""}) &&
             !(number > 0))
        abort();
    free(rest.data);
    return 0;
}
