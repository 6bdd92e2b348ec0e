#!/usr/bin/env bash
# One task of slurm.sh's job array: part.sh PARTS THREADS COMMAND...
# With THREADS as `auto`, it takes the CPUs that Slurm gave the task.
set -euo pipefail

export RAYON_NUM_THREADS=$2
[[ $2 != auto ]] || RAYON_NUM_THREADS=${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}
exec "${@:3}" --shard "$SLURM_ARRAY_TASK_ID/$1"
