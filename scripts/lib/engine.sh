# shellcheck shell=bash disable=SC2034 # the scripts that source this file use its variables
# Builds of the engine alone, for this machine and for ARM64.

cross_packages=(gcc-aarch64-linux-gnu libc6-dev-arm64-cross)

[[ $(uname -sm) == "Linux x86_64" ]] || fail "needs Linux on x86-64, from where it reaches ARM64 too"

# build_engine ARCHITECTURE COMPILER OPTIMISATION TARGET builds in build/matrix-*, which the checks share.
build_engine() {
    # shellcheck disable=SC2154 # from common.sh
    local tree=$root/build/matrix-$1-$2$3 compiler=$2 flags=$3 cross=() way=()
    if [[ $1 == arm64 ]]; then
        cross=(-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_EXE_LINKER_FLAGS=-static
            -DCMAKE_C_COMPILER_TARGET=aarch64-linux-gnu)
        [[ $compiler != gcc ]] || compiler=aarch64-linux-gnu-gcc
    fi
    if [[ $1-$2$3 == x86-64-gcc-O3 ]]; then
        flags+=" -DNDEBUG" way=(sharing_objects)
    fi
    "${way[@]}" quietly cmake -S "$root" -B "$tree" -G Ninja -DTACTUS_ENGINE_ONLY=ON -DCMAKE_BUILD_TYPE=None \
        -DCMAKE_C_COMPILER="$compiler" -DCMAKE_C_FLAGS="$flags" "${cross[@]}" \
        -DTACTUS_WARNINGS_AS_ERRORS="${TACTUS_WARNINGS_AS_ERRORS:-OFF}"
    # shellcheck disable=SC2154 # from common.sh
    with_huge_pages quietly cmake --build "$tree" --parallel "$cores" --target "$4" -- --quiet
}
