#!/bin/sh
# Runs the AWS suite on Node 24, with moto and MinIO from conda-forge. The first run installs them.
set -eu
tools="${MUSTER_TOOLS:-$PWD/.cache/tools}"
if [ ! -x "$tools/bin/moto_server" ]; then
  command -v micromamba >/dev/null || { echo "npm run test:aws needs micromamba, to install moto, MinIO and Node 24." >&2; exit 1; }
  micromamba create --yes --quiet --prefix "$tools" --override-channels --channel conda-forge moto flask flask-cors minio-server nodejs=24
fi
PATH="$tools/bin:$PATH" exec node node_modules/vitest/vitest.mjs run --project aws "$@"
