# shellcheck shell=bash disable=SC2034 # the scripts that source this file use its variables
# Builds of the engine alone, for this machine and for ARM64.

cross_packages=(gcc-aarch64-linux-gnu libc6-dev-arm64-cross)

[[ $(uname -sm) == "Linux x86_64" ]] || fail "needs Linux on x86-64, from where it reaches ARM64 too"

# configure_engine SOURCE BUILD ARCHITECTURE COMPILER FLAGS [CMAKE_ARGUMENT...]
configure_engine() {
    local source=$1 build=$2 architecture=$3 compiler=$4 flags=$5 cross=()
    shift 5
    if [[ $architecture == arm64 ]]; then
        cross=(-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_EXE_LINKER_FLAGS=-static
            -DCMAKE_C_COMPILER_TARGET=aarch64-linux-gnu)
        [[ $compiler != gcc ]] || compiler=aarch64-linux-gnu-gcc
    fi
    quietly cmake -S "$source" -B "$build" -G Ninja -DTACTUS_ENGINE_ONLY=ON -DCMAKE_BUILD_TYPE=None \
        -DCMAKE_C_COMPILER="$compiler" -DCMAKE_C_FLAGS="$flags" "${cross[@]}" "$@"
}
