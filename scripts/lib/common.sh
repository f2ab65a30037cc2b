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

# count_failures FUNCTION ITEM... calls the function with each item, one on each core at a time, and leaves in
# `failed` how many calls failed. What each prints comes out in one piece.
count_failures() {
    local function=$1 item verdicts running=0
    verdicts=$(mktemp)
    for item in "${@:2}"; do
        ((running++ < cores)) || wait -n
        (
            trap - INT # or Ctrl-C would leave it running
            output=$("$function" "$item" 2>&1) || echo "$item" >>"$verdicts"
            [[ -z $output ]] || echo "$output"
        ) &
    done
    wait
    # shellcheck disable=SC2034 # for the caller
    failed=$(wc -l <"$verdicts")
    rm "$verdicts"
}

# Runs compilers or clang-tidy, which otherwise spend up to a fifth of their time on page faults.
with_huge_pages() {
    GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=16777216 "$@"
}

# Runs cmake to configure a tree that has the release's compiler and flags. If TACTUS_OBJECT_CACHE names a folder,
# as in CI, all such trees that lie directly in build/ share their objects through it.
sharing_objects() {
    if [[ -n ${TACTUS_OBJECT_CACHE:-} ]]; then
        install_missing ccache
        CMAKE_C_COMPILER_LAUNCHER=ccache "$@"
    else
        "$@"
    fi
}

if [[ -n ${TACTUS_OBJECT_CACHE:-} ]]; then
    export CCACHE_DIR=$TACTUS_OBJECT_CACHE CCACHE_BASEDIR=$root CCACHE_DEPEND=1
fi

# configure PRESET [CMAKE_ARGUMENT...]
configure() {
    if [[ $1 == release ]]; then
        sharing_objects quietly cmake -S "$root" --preset "$@"
    else
        quietly cmake -S "$root" --preset "$@"
    fi
}

# compile PRESET [TARGET...]
compile() {
    local preset=$1
    shift
    with_huge_pages cmake --build "$root/build/$preset" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}" \
        --target "${@:-all}" >&2
}

# shellcheck source=packages.sh
source "$root/scripts/lib/packages.sh"
