// The test `layers-refuse` must object to the second include.
#include "trace/trace.h"
#include "report/report.h"
