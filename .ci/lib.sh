# shellcheck shell=bash
# What the scripts in this folder share.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Every build here runs once, so incremental state and debug information would only cost time.
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false
# One unit to a crate is the least work in all, and there are other builds to keep the cores busy.
export CARGO_PROFILE_DEV_CODEGEN_UNITS=1

# Announces a step, with the seconds so far, and runs it.
step() {
    echo "==> [${SECONDS} s] $*"
    "$@"
}

# Installs whichever of these Debian packages are missing.
need_debian() {
    local -a missing=() as_root=()
    local package
    for package in "$@"; do
        dpkg -s "$package" >/dev/null 2>&1 || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq -y --no-install-recommends "${missing[@]}" >/dev/null
}

# Puts the oldest supported Rust on the path, with the aarch64 and wasm32 targets.
use_oldest_rust() {
    local -r oldest=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
    local -r toolchain=${XDG_CACHE_HOME:-$HOME/.cache}/life/rust-$oldest
    if [[ ! -d $toolchain/lib/rustlib/wasm32-unknown-unknown ]]; then
        if ! command -v micromamba >/dev/null; then
            echo "error: install micromamba, which fetches Rust $oldest with both targets" >&2
            exit 1
        fi
        step micromamba create -y -p "$toolchain" -c conda-forge "rust=$oldest" \
            rust-std-aarch64-unknown-linux-gnu rust-std-wasm32-unknown-unknown
    fi
    export PATH=$toolchain/bin:$PATH
    export CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc
}
