# shellcheck shell=bash
# Sourced by parallel.sh and slurm.sh with their arguments. Checks the work, records it in the
# folder for part.sh, and sets `folder` and the array `missing`.

fail() {
    echo "error: $1" >&2
    exit 2
}

[[ $# -ge 3 && $1 =~ ^[1-9][0-9]{0,5}$ && $3 =~ ^(solve|batch)$ ]] ||
    fail "usage: ${0##*/} PARTS FOLDER solve|batch FLAGS..., with 1 to 999999 parts"
parts=$1 folder=$2
shift 2

# The flags that part.sh adds are tried too, so that a clash is one error here.
if [[ $1 == solve ]]; then own=(--output=- --sync); else own=(--out-dir=. --resume); fi
facts=$(tromino "$@" "${own[@]}" --shard "1/$parts" --dry-run </dev/null) || exit 2
case $facts in
    *"format: csv"*) extension=csv ;;
    *"format: npy"*) extension=npy ;;
    *"format: raw"*) extension=bin ;;
    *) extension=txt ;;
esac
pattern=part-%0${#parts}d-of-$parts.$extension

mkdir -p -- "$folder" || exit 2
folder=$(realpath -- "$folder")
record() { printf '%s\0' format-version=1 "$parts" "$pattern" "$@"; }
if [[ ! -s $folder/.tromino-parts ]]; then
    record "$@" >"$folder/.tromino-parts"
elif ! record "$@" | cmp -s - "$folder/.tromino-parts"; then
    fail "$folder was begun with other arguments: repeat those, or use another folder"
fi

# A board's part is whole if it exists. A batch's shard finds what it lacks by itself.
missing=()
for ((part = 1; part <= parts; part++)); do
    # shellcheck disable=SC2059 # The pattern is ours.
    printf -v name "$pattern" "$part"
    [[ $1 == solve && -e $folder/$name ]] || missing+=("$part")
done
if [[ ${#missing[@]} == 0 ]]; then
    echo "all $parts parts are in $folder" >&2
    exit 0
fi
