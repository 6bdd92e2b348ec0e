# shellcheck shell=bash
# Sourced by parallel.sh and slurm.sh with their arguments. Sets `parts`, and `resume` to the command
# that each task runs with its own --shard. `prepare` must be called before any task.

if ! [[ $# -ge 3 && $1 =~ ^[1-9][0-9]{0,5}$ && $3 =~ ^(solve|batch)$ ]]; then
    echo "error: usage: ${0##*/} PARTS FOLDER solve|batch FLAGS..., with 1 to 999999 parts" >&2
    exit 2
fi
parts=$1
folder=$2
shift 2
job=("$@")

if ! binary=$(type -P tromino); then
    echo "error: put tromino on the PATH first" >&2
    exit 2
fi
# A task may start in another folder, and with another PATH.
[[ $binary == /* ]] || binary=$PWD/$binary
[[ $folder == /* ]] || folder=$PWD/$folder
resume=("$binary" resume "$folder")

# The manifest records what decides the bytes. The flags that change none are passed on.
cut=(--parts "$parts")
[[ $1 == solve ]] || cut=()
while (($# > 0)); do
    case $1 in
        --sep | --hole-mark | --alphabet) shift ;; # Its value may look like a flag.
        --parts | --parts=*) cut=() ;;
        --writer | --threads | -j | -[qv]j | -[qv][qv]j) resume+=("$1" "${2-}") ;;
        --writer=* | --threads=* | -j?* | -[qv]*) resume+=("$1") ;;
        --sync | --quiet | --verbose) resume+=("$1") ;;
    esac
    shift || break
done

# Whatever would refuse the tasks is one error, here. Only this reads the table.
prepare() {
    "$binary" "${job[@]}" "${cut[@]}" --out-dir "$folder" --prepare || exit 2
}
