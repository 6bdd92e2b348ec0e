#!/usr/bin/env bash
# Submits the missing parts of one board or one batch as a Slurm job array. Options that come
# first, written as --name=value, go to sbatch. --array narrows the parts that are submitted, and
# its %N limits how many run at once.
#
#   slurm.sh --cpus-per-task=8 512 parts solve -k 20 --hole 7,9
#   slurm.sh --array=%8 64 boards batch -k 12 --random 10000
set -euo pipefail

options=() wanted='' throttle=''
while [[ ${1-} == --* ]]; do
    if [[ $1 =~ ^--array=(([0-9]+(-[0-9]+)?,?)*)(%[0-9]+)?$ ]]; then
        wanted=${BASH_REMATCH[1]} throttle=${BASH_REMATCH[4]}
    elif [[ $1 == --array || $1 == --array=* ]]; then
        echo "error: write --array as in --array=1-64,70%8, or --array=%8" >&2
        exit 2
    else
        options+=("$1")
    fi
    shift
done

here=$(dirname -- "$(realpath -- "$0")")
# shellcheck source=scripts/cluster/plan.sh
source "$here/plan.sh"

is_wanted() {
    local range
    for range in ${wanted//,/ }; do
        ((10#${range%-*} <= $1 && $1 <= 10#${range#*-})) && return
    done
    [[ -z $wanted ]]
}

for at in "${!missing[@]}"; do
    is_wanted "${missing[at]}" || unset 'missing[at]'
done
missing=("${missing[@]}")
if [[ ${#missing[@]} == 0 ]]; then
    echo "no part in --array is missing" >&2
    exit 0
fi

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
    sbatch --job-name=tromino "${options[@]}" --array="$tasks$throttle" "$here/part.sh" "$folder"
done
