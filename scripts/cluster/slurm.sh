#!/usr/bin/env bash
# Submits every shard of one board or one batch as a Slurm job array. A shard keeps its files that
# are right, and writes the others. Options that come first, written as --name=value, go to sbatch.
# --array narrows the shards that are submitted, and its %N limits how many run at once.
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

wanted=${wanted:-1-$parts}
tasks=''
for range in ${wanted//,/ }; do
    first=$((10#${range%-*})) last=$((10#${range#*-}))
    ((first >= 1)) || first=1
    ((last <= parts)) || last=$parts
    ((first > last)) || tasks+=,$first-$last
done
if [[ -z $tasks ]]; then
    echo "error: --array has none of the parts, which go from 1 to $parts" >&2
    exit 2
fi
prepare
# The threads go as an argument, since --export=NONE passes no variable on.
sbatch --job-name=tromino "${options[@]}" --array="${tasks#,}$throttle" \
    "$here/part.sh" "$parts" "${RAYON_NUM_THREADS:-auto}" "${resume[@]}"
