#!/bin/sh
# Prints the path of Firefox's driver. Debian has none, so the first run installs it from conda-forge.
set -eu
command -v geckodriver && exit
folder="${MUSTER_TOOLS:-$PWD/.cache/tools}-gecko"
if [ ! -x "$folder/bin/geckodriver" ]; then
  command -v micromamba >/dev/null || { echo "This suite needs geckodriver, or micromamba to install it." >&2; exit 1; }
  micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge geckodriver >&2
fi
echo "$folder/bin/geckodriver"
