# shellcheck shell=bash disable=SC2154 # root comes from common.sh, which sources this file
# Installs what is missing. Packages go by their Debian names, but are looked for by what they provide,
# so a tool from anywhere else counts too.

build_packages=(gcc libc6-dev cmake ninja-build pkg-config libjansson-dev libmsgpack-dev libpng-dev
    libsodium-dev libssl-dev libuv1-dev libwebsockets-dev libwebsockets-evlib-uv libxxhash-dev libzstd-dev)
test_packages=(curl iproute2 jq libcmocka-dev nodejs npm openssl python3 python3-msgpack)

# A shell function of that name does not count.
has_command() {
    PATH=$PATH:/usr/sbin:/sbin type -P "$1" >/dev/null
}

has_library() {
    pkg-config --exists "$1" 2>/dev/null
}

# has_header COMPILER HEADER
has_header() {
    "$1" -E -x c - <<<"#include <$2>" >/dev/null 2>&1
}

has_clang_runtime() {
    has_command clang && compgen -G "$(clang --print-resource-dir)/lib/*/libclang_rt.fuzzer*" >/dev/null
}

# Debian builds its support for libuv as a plugin. Other systems build it in.
has_websocket_plugin() {
    has_library libwebsockets &&
        { ! has_command apt-get || [[ -e $(pkg-config --variable libdir libwebsockets)/libwebsockets-evlib_uv.so ]]; }
}

# Debian's package is for its own Python, which need not be the first on the path.
python_with_msgpack() {
    local python
    for python in /usr/bin/python3 python3; do
        "$python" -c 'import msgpack' 2>/dev/null && echo "$python" && return
    done
    return 1
}

is_present() {
    case $1 in
    chromium) has_command "${CHROMIUM:-chromium}" ;;
    dpkg-dev) has_command dpkg-shlibdeps ;;
    emscripten) has_command emcmake ;;
    gcc) has_command "${CC:-cc}" ;;
    gcc-aarch64-linux-gnu) has_command aarch64-linux-gnu-gcc ;;
    gcc-mingw-w64-x86-64-win32) has_command x86_64-w64-mingw32-gcc ;;
    iproute2) has_command ip ;;
    libassimp-dev) has_library assimp ;;
    libbullet-dev) has_library bullet ;;
    libc6-dev) has_header "${CC:-cc}" stdio.h ;;
    libc6-dev-arm64-cross) has_header aarch64-linux-gnu-gcc gnu/stubs-lp64.h ;;
    libclang-rt-dev) has_clang_runtime ;;
    libcmocka-dev) has_library cmocka ;;
    libjansson-dev) has_library jansson ;;
    libmsgpack-dev) has_library msgpack-c || has_library msgpack ;;
    libpng-dev) has_library libpng ;;
    libsodium-dev) has_library libsodium ;;
    libssl-dev) has_library openssl ;;
    libuv1-dev) has_library libuv ;;
    libwebsockets-dev) has_library libwebsockets ;;
    libwebsockets-evlib-uv) has_websocket_plugin ;;
    libxxhash-dev) has_library libxxhash ;;
    libzstd-dev) has_library libzstd ;;
    lld) has_command ld.lld ;;
    llvm) has_command llvm-cov ;;
    ninja-build) has_command ninja ;;
    nodejs) has_command node ;;
    python3-msgpack) python_with_msgpack >/dev/null ;;
    qemu-user) has_command qemu-aarch64 ;;
    wine64) has_command wineserver ;;
    *) has_command "$1" ;;
    esac
}

list_missing() {
    local package
    for package in "$@"; do
        is_present "$package" || echo "$package"
    done
}

# Scripts that run side by side take turns, and the later one then finds the work done.
one_at_a_time() {
    if has_command flock; then
        (flock 9 && "$@" 9<&-) 9<"${BASH_SOURCE[0]}"
    else
        "$@"
    fi
}

install_missing() {
    [[ -z $(list_missing "$@") ]] || one_at_a_time install_with_apt "$@" || exit
}

install_with_apt() {
    local missing apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    missing=$(list_missing "$@" | xargs)
    [[ -n $missing ]] || return 0

    has_command apt-get || fail "install your system's equivalents of these Debian packages: $missing"
    if ((EUID != 0)); then
        has_command sudo || fail "packages are missing. As root, run: apt-get install $missing"
        apt=(sudo "${apt[@]}")
    fi
    echo "Installing $missing" >&2
    # shellcheck disable=SC2206 # one word a package
    local install=("${apt[@]}" install --yes --no-install-recommends $missing)
    # The lists are fetched only if those at hand will not do.
    "${install[@]}" >/dev/null 2>&1 && return
    # One unreachable source fails the update, though the others may hold all that is needed.
    "${apt[@]}" update >&2 || true
    quietly "${install[@]}" || fail "could not install $missing"
}

install_for_build() {
    install_missing "${build_packages[@]}" "$@"
}

# All but the reading of models works without it.
install_for_import() {
    (install_missing libassimp-dev) || echo "Going on without Assimp: tactus import will read height maps only" >&2
}

install_npm_packages() {
    one_at_a_time install_with_npm
}

install_with_npm() {
    if [[ ! $root/node_modules/.package-lock.json -nt $root/package-lock.json ]]; then
        echo "Installing the npm packages" >&2
        (cd "$root" && quietly npm ci --ignore-scripts --no-audit --no-fund)
    fi
}

# What benchmarks time Tactus beside.
install_peers() {
    local peers=$root/bench/peers
    if [[ ! $peers/node_modules/.package-lock.json -nt $peers/package-lock.json ]]; then
        (cd "$peers" && quietly npm ci --ignore-scripts --no-audit --no-fund)
    fi
}

install_for_tests() {
    install_for_build "${test_packages[@]}" "$@"
    install_for_import
    install_npm_packages
}

install_for_web() {
    install_for_build brotli emscripten nodejs npm "$@"
    # Emscripten starts Python for every file, and one behind a version manager doubles the time of a build.
    [[ ! -x /usr/bin/python3 ]] || export EMSDK_PYTHON=${EMSDK_PYTHON:-/usr/bin/python3}
    install_npm_packages
}

# install_for_windows FOLDER PACKAGE... unpacks conda-forge's builds for Windows.
install_for_windows() {
    [[ ! -e $1/installed ]] || return 0
    has_command micromamba || fail "install micromamba, to get these for Windows: ${*:2}"
    echo "Installing ${*:2} for Windows" >&2
    rm -rf "$1"
    CONDA_OVERRIDE_WIN=10 quietly micromamba create --yes --no-pyc --prefix "$1" --platform win-64 \
        --override-channels --channel conda-forge "${@:2}"
    touch "$1/installed"
}

can_build_tests() {
    [[ -z $(list_missing "${test_packages[@]}") && -d $root/node_modules ]]
}
