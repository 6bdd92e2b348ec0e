#!/usr/bin/env bash
# Runs every shard of one board or one batch with GNU parallel, whose options go in $PARALLEL. A
# shard keeps its files that are right, and writes the others.
#
#   parallel.sh 64 parts solve -k 16 --hole 7,9
#   parallel.sh 8 boards batch -k 10 --random 500
set -euo pipefail

# shellcheck source=scripts/cluster/plan.sh
source "$(dirname -- "$(realpath -- "$0")")/plan.sh"

prepare
# The words go in as data, so that none is taken for parallel's own syntax.
for ((part = 1; part <= parts; part++)); do
    printf '%s\0' "${resume[@]}" --shard "$part/$parts"
done | parallel --null --max-replace-args $((${#resume[@]} + 2)) --quote \
    env "RAYON_NUM_THREADS=${RAYON_NUM_THREADS:-1}" bash -c 'exec "$@"' tromino
