#include "base/grouped.h"

#include <inttypes.h>
#include <stdio.h>

Grouped grouped(uint64_t number)
{
    Grouped result;
    if (number < 1000)
        snprintf(result.text, sizeof result.text, "%" PRIu64, number);
    else
        snprintf(result.text, sizeof result.text, "%.26s,%03u", grouped(number / 1000).text,
                 (unsigned)(number % 1000));
    return result;
}
