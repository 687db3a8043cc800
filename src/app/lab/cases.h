// The probes' records, as C.
#pragma once

#include "lib/layout/records.h"

#include "labs/cases.h"

PIN_SIZE(ConeCase, 48);
