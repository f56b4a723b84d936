#pragma once

void storeNote(const char *text);
