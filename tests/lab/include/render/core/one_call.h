// Where the starter of lab 2 in a format 1 folder from release 1.0.0 looks for this header.
#include "lib/passes/one_call.h"
