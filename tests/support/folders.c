#include "support/folders.h"

#include "base/memory.h"
#include "base/os.h"

uint32_t file_count(const char *folder)
{
    char **names = os_list_folder(folder);
    const uint32_t count = count_of(names);
    texts_free(names);
    return count;
}
