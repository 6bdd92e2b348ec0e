#!/usr/bin/env bash
# Submits the missing parts of one board or one batch as a Slurm job array. Options that come
# first, written as --name=value, go to sbatch.
#
#   slurm.sh --cpus-per-task=8 512 parts solve -k 20 --hole 7,9
#   slurm.sh 64 boards batch -k 12 --random 10000
set -euo pipefail

options=()
while [[ ${1-} == --* ]]; do
    options+=("$1")
    shift
done

here=$(dirname -- "$(realpath -- "$0")")
# shellcheck source=scripts/cluster/plan.sh
source "$here/plan.sh"

ranges=() first=${missing[0]}
for ((at = 0; at < ${#missing[@]}; at++)); do
    next=${missing[at + 1]-}
    if [[ $next != $((missing[at] + 1)) ]]; then
        ranges+=("$first-${missing[at]}")
        first=$next
    fi
done

# Slurm takes 4096 bytes of indices, and a range has at most 14.
per_array=250
for ((at = 0; at < ${#ranges[@]}; at += per_array)); do
    tasks=$(IFS=, && echo "${ranges[*]:at:per_array}")
    sbatch --job-name=tromino "${options[@]}" --array="$tasks" "$here/part.sh" "$folder"
done
