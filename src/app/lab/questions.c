#include "app/lab/questions.h"

#include "app/lab/sheet.h"

bool check_items(Attempt *attempt, const char *sheet, const Item *items, size_t count, Error *error)
{
    for (const Item *item = items; item < items + count; item++) {
        double given;
        if (!sheet_number(sheet, item->name, &given, error))
            return false;
        if (given == item->right)
            continue;
        for (size_t i = 0; i < LENGTH(item->classic); i++)
            if (given == item->classic[i].answer)
                looks_like(attempt, item->classic[i].mistake);
        return failure(error, "%s = %.12g is not right", item->name, given);
    }
    return true;
}

bool check_sheet(Attempt *attempt, bool (*check)(Attempt *, const char *sheet, Error *),
                 Error *error)
{
    char *sheet = text_read(attempt->setup->folder, "answers.txt", error);
    const bool ok = sheet && (check(attempt, sheet, error) || failure_in(error, "answers.txt"));
    free(sheet);
    return ok;
}
