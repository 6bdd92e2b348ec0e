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
touch parts/part-{0002,0003,2999}-of-3000.txt
submit | grep -e '--array=1-1,4-2998,3000-3000 '
submit --array=%8 | grep -e 'task=4 --array=1-1,4-2998,3000-3000%8 '
submit --array=2-10,20%8 | grep -e 'task=4 --array=4-10,20-20%8 '
test -z "$(submit --array=2-3)"
(submit --array=1-9:2 2>&1 || true) | grep 'write --array as'

# With every other part missing, no list is too long for Slurm and no part is lost.
touch parts/part-{0001..3000..2}-of-3000.txt
submit | grep -o -e '--array=[^ ]*' >lists
test "$(wc -L <lists)" -lt 4096
cut -d= -f2 lists | tr , '\n' | cut -d- -f1 | cmp - <(seq 4 2 3000)
echo "sbatch gets ranges"
