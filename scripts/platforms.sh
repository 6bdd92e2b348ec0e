# shellcheck shell=bash
# Sourced by test-platforms and release-archives: how to build for, and run, each target.
#
# Arm needs aarch64-linux-gnu-gcc and qemu-aarch64. Windows needs x86_64-w64-mingw32-gcc and wine.
# Rust needs each target's standard library, or else the rust-src component.
# The archives also hold the page, for which scripts/build-page names its own tools.

# shellcheck disable=SC2034 # The scripts that source this use them.
x86_linux=x86_64-unknown-linux-gnu arm_linux=aarch64-unknown-linux-gnu windows=x86_64-pc-windows-gnu
# shellcheck disable=SC2034
macos=aarch64-apple-darwin

export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export QEMU_LD_PREFIX=${QEMU_LD_PREFIX:-/usr/aarch64-linux-gnu}
export WINEDEBUG=-all

need() {
    for tool; do
        command -v "$tool" >/dev/null || {
            echo "error: install $tool first" >&2
            exit 2
        }
    done
}

# cargo_for TARGET SUBCOMMAND FLAGS...
cargo_for() {
    local target=$1 subcommand=$2
    shift 2
    if [[ -d $(rustc --print target-libdir --target "$target") ]]; then
        cargo "$subcommand" --locked --target "$target" "$@"
    else
        RUSTC_BOOTSTRAP=1 cargo "$subcommand" --locked --target "$target" \
            -Zbuild-std=std,panic_unwind,panic_abort "$@"
    fi
}
