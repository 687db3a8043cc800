#pragma once

// Until the running test ends, a bad access prints its stack and ends the program. cmocka would
// name only the signal, which cannot tell a driver's crash from ours.
void trace_crashes(void);
