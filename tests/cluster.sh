#!/usr/bin/env bash
# Runs a cluster script twice over a board and a batch, and compares the parts with the whole.
# Needs tromino on the PATH: cluster.sh [parallel|slurm]
set -euo pipefail

launcher=$(realpath "$(dirname "$0")/../scripts/cluster/${1:-parallel}.sh")
export SBATCH_WAIT=1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

inodes() { stat -c %i -- "$@"; }

# Neither the folder's name nor a flag may be taken for shell or for parallel's own syntax.
parts='my {} parts; touch run'
board=(solve -k 9 --hole "7,9" --hole-mark '{= die =} ::: ;touch run')
"$launcher" 12 "$parts" "${board[@]}"
before=$(inodes "$parts"/part-0*)
rm "$parts/part-10-of-12.txt"
"$launcher" 12 "$parts" "${board[@]}"
test "$before" = "$(inodes "$parts"/part-0*)"
cat "$parts"/part-* | cmp - <(tromino "${board[@]}")
"$launcher" 12 "$parts" "${board[@]}" 2>&1 | grep "all 12 parts"
{ "$launcher" 12 "$parts" solve -k 9 2>&1 || true; } | grep "other arguments"
test ! -e run

batch=(batch -q -k 4 --all-holes --format npy)
"$launcher" 3 boards "${batch[@]}"
before=$(inodes boards/k4_r1*)
rm boards/k4_r7_*
"$launcher" 3 boards "${batch[@]}"
test "$before" = "$(inodes boards/k4_r1*)"
tromino "${batch[@]}" --out-dir whole
diff -r --exclude='index*' --exclude=.tromino-parts whole boards
tail -qn +2 boards/index-* | cmp - <(tail -n +2 whole/index.csv)
echo "the parts equal the whole"
