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
board=(solve -q -k 9 --hole "7,9" --sep '' --width 7 --hole-mark '{= die =} ::: ;touch run')
"$launcher" 12 "$parts" "${board[@]}"
before=$(inodes "$parts"/part-0*)
rm "$parts/part-10-of-12.txt"
truncate --size=-1 "$parts/part-11-of-12.txt"
"$launcher" 12 "$parts" "${board[@]}"
test "$before" = "$(inodes "$parts"/part-0*)"
cat "$parts"/part-* | cmp - <(tromino "${board[@]}")
tromino verify "$parts"
test "$("$launcher" 12 "$parts" solve -k 9 2>&1 | grep -c "options differ")" = 1
test ! -e run

# A folder as the scripts of version 1.3 left it: no manifest, and one part cut short.
mkdir begun
printf '%s\0' format-version=1 3 'part-%01d-of-3.txt' solve -k 4 >begun/.tromino-parts
tromino solve -k 4 --shard 1/3 -o begun/part-1-of-3.txt
printf '0 4' >begun/part-2-of-3.txt
"$launcher" 3 begun solve -k 4
tromino verify begun

batch=(batch -q -k 4 --all-holes --format npy --boards-per-file 30)
"$launcher" 3 boards "${batch[@]}"
before=$(inodes boards/boards-[1-6]*)
rm boards/boards-7*
"$launcher" 3 boards "${batch[@]}"
test "$before" = "$(inodes boards/boards-[1-6]*)"
tromino verify boards
tromino "${batch[@]}" --out-dir whole
diff -r --exclude='index*' whole boards
tail -qn +2 boards/index-* | cmp - <(tail -n +2 whole/index.csv)
echo "the parts equal the whole"
