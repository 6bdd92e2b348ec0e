#!/usr/bin/env bash
# What slurm.sh asks of sbatch, which is a mock here. Needs tromino on the PATH.
set -euo pipefail

launcher=$(realpath "$(dirname "$0")/../scripts/cluster/slurm.sh")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
printf '#!/bin/sh\necho "$@"\n' >sbatch
chmod +x sbatch
submit() { PATH=$scratch:$PATH "$launcher" --cpus-per-task=4 "$@" 3000 parts solve -k 12; }

submit | grep -e '--cpus-per-task=4 --array=1-3000 '
submit --array=%8 | grep -e 'task=4 --array=1-3000%8 '
submit --array=2-10,20,2990-4000%8 | grep -e 'task=4 --array=2-10,20-20,2990-3000%8 '
(submit --array=3001 2>&1 || true) | grep 'none of the parts'
(submit --array=1-9:2 2>&1 || true) | grep 'write --array as'

# What is submitted writes the part of its task, with no PATH of the user's and from any folder.
read -ra words < <(submit)
(cd / && env -i SLURM_ARRAY_TASK_ID=7 "${words[@]:3}")
tromino verify --shard 7/3000 parts

# Only the submission reads the table. Flags that change no byte reach the task, as do its CPUs.
read -ra words < <(printf 'k,row,col\n11,1,2\n' |
    PATH=$scratch:$PATH "$launcher" --exclusive 1 boards batch - --hole-mark -q --sync -v)
[[ ${words[*]} == *"/boards --sync -v" ]]
env -i SLURM_ARRAY_TASK_ID=1 SLURM_CPUS_ON_NODE=3 "${words[@]:3}" 2>&1 | grep 'on 3 threads'
tromino verify boards

# A job that cannot fit is not submitted.
(PATH=$scratch:$PATH "$launcher" 4096 vast solve -k 24 2>&1 || true) | tail -n 1 | grep 'no space'
test ! -e vast
