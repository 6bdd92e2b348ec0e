#!/usr/bin/env bash
# Submits the missing parts of one board or one batch as a Slurm job array. Options for sbatch go
# in its own variables, such as $SBATCH_PARTITION and $SBATCH_TIMELIMIT.
#
#   slurm.sh 512 parts solve -k 20 --hole 7,9
#   slurm.sh 64 boards batch -k 12 --random 10000
set -euo pipefail

here=$(dirname -- "$(realpath -- "$0")")
# shellcheck source=scripts/cluster/plan.sh
source "$here/plan.sh"

tasks=$(IFS=, && echo "${missing[*]}")
sbatch --job-name=tromino --array="$tasks" "$here/part.sh" "$folder"
