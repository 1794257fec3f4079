# shellcheck shell=bash
# What the scripts in this folder share.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Every build here runs once, so incremental state and debug information would only cost time.
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false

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
