# shellcheck shell=bash
# What every script starts from. Nothing here changes directory or writes to standard output.
set -euo pipefail

root=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")/../.." >/dev/null && pwd)
cores=$(getconf _NPROCESSORS_ONLN)

fail() {
    echo "${0##*/}: $*" >&2
    exit 1
}

# Answers --help with the comment at the top of the calling script.
offer_help() {
    if [[ ${1:-} == --help || ${1:-} == -h ]]; then
        sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"
        exit 0
    fi
}

# Runs a command, and shows what it printed only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || {
        echo "$output" >&2
        return 1
    }
}

# configure PRESET [CMAKE_ARGUMENT...]
configure() {
    quietly cmake -S "$root" --preset "$@"
}

# compile PRESET [TARGET...]
compile() {
    local preset=$1
    shift
    cmake --build "$root/build/$preset" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}" --target "${@:-all}" >&2
}

# shellcheck source=packages.sh
source "$root/scripts/lib/packages.sh"
