#include "log/log.h"

#include <stdio.h>

void logLine(const char *text) { puts(text); }
