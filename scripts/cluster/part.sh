#!/usr/bin/env bash
# Writes one part of the work that plan.sh recorded: part.sh FOLDER [PART]
# It stands alone because Slurm runs a copy of it.
set -euo pipefail

folder=$1 part=${2:-$SLURM_ARRAY_TASK_ID}
mapfile -d '' record <"$folder/.tromino-parts"
parts=${record[1]} pattern=${record[2]} command=("${record[@]:3}")
export RAYON_NUM_THREADS=${RAYON_NUM_THREADS:-${SLURM_CPUS_PER_TASK:-1}}

if [[ ${command[0]} == batch ]]; then
    exec tromino "${command[@]}" --shard "$part/$parts" --out-dir "$folder" --resume
fi
# shellcheck disable=SC2059 # The pattern is ours.
printf -v name "$pattern" "$part"
# A part that exists is never looked at again, so it must outlast a power cut.
exec tromino "${command[@]}" --shard "$part/$parts" --output "$folder/$name" --sync
