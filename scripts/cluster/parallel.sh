#!/usr/bin/env bash
# Writes the missing parts of one board or one batch with GNU parallel, whose options go in
# $PARALLEL.
#
#   parallel.sh 64 parts solve -k 16 --hole 7,9
#   parallel.sh 8 boards batch -k 10 --random 500
set -euo pipefail

here=$(dirname -- "$(realpath -- "$0")")
# shellcheck source=scripts/cluster/plan.sh
source "$here/plan.sh"

for part in "${missing[@]}"; do printf '%s\0' "$folder" "$part"; done |
    parallel --null --max-replace-args 2 --quote "$here/part.sh"
