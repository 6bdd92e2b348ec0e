# shellcheck shell=bash
# Sourced by parallel.sh and slurm.sh with their arguments. Sets `parts` and `folder`, and leaves
# the command in "$@".

if ! [[ $# -ge 3 && $1 =~ ^[1-9][0-9]{0,5}$ && $3 =~ ^(solve|batch)$ ]]; then
    echo "error: usage: ${0##*/} PARTS FOLDER solve|batch FLAGS..., with 1 to 999999 parts" >&2
    exit 2
fi
parts=$1
folder=$2
[[ $folder == /* ]] || folder=$PWD/$folder
shift 2

# Whatever would refuse every part is then one error, here.
tromino "$@" --shard "1/$parts" --out-dir "$folder" --resume --dry-run </dev/null >/dev/null || exit 2
