#include "store/store.h"

#include "log/log.h"

void storeNote(const char *text) { logLine(text); }
