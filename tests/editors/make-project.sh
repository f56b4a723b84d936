#!/usr/bin/env bash
# Writes the project that the editor tests open into a new folder. It has no findings until a file
# of core/ includes report/table.h, which leads to ui/.
set -euo pipefail
mkdir "$1"
cd "$1"
mkdir core report ui

cat >.layerlint.yaml <<'END'
version: 1
flags: [-I.]
rules:
  - id: headless-core
    why: The server links core without a display.
    forbid: {from: core/, to: ui/}
    transitive: true
END
printf '#pragma once\nint countOrders();\n' >core/orders.h
printf '#include "core/orders.h"\n\nint countOrders() { return 0; }\n' >core/orders.cpp
printf '#pragma once\n#include "ui/window.h"\n' >report/table.h
printf '#pragma once\nstruct Window {};\n' >ui/window.h
