#pragma once

void logLine(const char *text);
