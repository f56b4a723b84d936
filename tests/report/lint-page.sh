#!/usr/bin/env bash
# Lints the JavaScript of the HTML report and of its tests, and checks its JSDoc types.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

scripts=(linter/report/page/*.js tests/report/*.js)
# Where Debian keeps eslint's modules, which a Node.js from elsewhere does not search.
export NODE_PATH=/usr/share/nodejs:/usr/lib/nodejs${NODE_PATH:+:$NODE_PATH}

status=0
eslint --no-eslintrc --config tests/report/eslint.json --format unix "${scripts[@]}" || status=1
tsc --allowJs --checkJs --noEmit --strict --noImplicitReturns --skipLibCheck --typeRoots none \
  --target es2019 --lib es2019,dom,dom.iterable "${scripts[@]}" || status=1
exit "$status"
