// The probes' records, as C.
#pragma once

#include "layout/records.h"

#include "labs/cases.h"

PIN_SIZE(ConeCase, 48);
