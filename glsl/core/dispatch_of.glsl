#include "shared/commands.h"

// For that many work groups, in rows of DISPATCH_WIDTH.
DispatchCommand dispatch_of(uint groups)
{
    return DispatchCommand(min(groups, DISPATCH_WIDTH), (groups + DISPATCH_WIDTH - 1) / DISPATCH_WIDTH, 1);
}
