#!/usr/bin/env bash
# One task of slurm.sh's job array: part.sh PARTS FOLDER solve|batch FLAGS...
set -euo pipefail

export RAYON_NUM_THREADS=${RAYON_NUM_THREADS:-${SLURM_CPUS_PER_TASK:-1}}
exec tromino "${@:3}" --shard "$SLURM_ARRAY_TASK_ID/$1" --out-dir "$2" --resume
