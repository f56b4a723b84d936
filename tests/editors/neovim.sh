#!/usr/bin/env bash
# usage: neovim.sh LAYERLINT
# Runs neovim.lua in a headless Neovim, with the set-up that docs/editors.md shows.
set -euo pipefail
here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
layerlint=$(realpath "$1")

# `./dev test` installs nvim-conda, because Debian 12's Neovim is too old for that set-up.
nvim=$(command -v nvim-conda || command -v nvim || true)
if [[ -z $nvim ]] || ! "$nvim" --clean --headless -c 'if has("nvim-0.11") | quit | else | cquit | endif'; then
  echo "this test needs Neovim 0.11 or later, which ./dev test installs if micromamba is on PATH"
  [[ -z ${LAYERLINT_REQUIRE_NEOVIM-} ]] || exit 1
  exit 77
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/bin"
ln -s "$layerlint" "$scratch/bin/layerlint"
# shellcheck disable=SC2016 # The backquotes are Markdown's.
sed -n '/^```lua$/,/^```$/{/^```/!p}' "$here/../../docs/editors.md" >"$scratch/init.lua"
# The space and the accent must be escaped in URIs.
"$here/make-project.sh" "$scratch/café shop"
cd "$scratch/café shop"
env -u XDG_CONFIG_HOME -u XDG_DATA_HOME -u XDG_STATE_HOME -u XDG_CACHE_HOME HOME="$scratch" \
  PATH="$scratch/bin:$PATH" "$nvim" --headless -n -i NONE -u "$scratch/init.lua" -l "$here/neovim.lua"
