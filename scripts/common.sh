# shellcheck shell=bash
# Shared by the scripts. Keeps to what macOS ships: bash 3.2 and BSD tools.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck disable=SC2034 # for the scripts that include this one
build=$root/build

tell() {
    printf '%s\n' "$*" >&2
}

fail() {
    tell "$*"
    exit 2
}

has() {
    command -v "$1" >/dev/null 2>&1
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then
        "$@"
    elif has sudo; then
        sudo "$@"
    else
        fail "This needs root, and there is no sudo. Have it run for you: $*"
    fi
}

# apt-get, waiting up to ten minutes while another program holds one of its locks. apt's own
# DPkg::Lock::Timeout would not do: it does not cover the lock that `update` takes.
patient_apt_get() {
    local output holder tries=0
    until output=$(as_root env LC_ALL=C DEBIAN_FRONTEND=noninteractive apt-get "$@" 2>&1); do
        if ! holder=$(grep 'Could not get lock' <<<"$output") || [ "$tries" -ge 300 ]; then
            tell "$output"
            return 1
        fi
        [ "$tries" -gt 0 ] ||
            tell "Waiting up to 10 minutes for another program to release apt's lock. $holder"
        tries=$((tries + 1))
        sleep 2
    done
    [ -z "$output" ] || printf '%s\n' "$output"
}

# Installs those of the named Debian packages that are missing.
apt_install() {
    local package missing=""
    for package in "$@"; do
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' ||
            missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    tell "Installing:$missing"
    patient_apt_get update -qq >&2 || tell "apt-get update failed; trying the lists at hand."
    # shellcheck disable=SC2086
    patient_apt_get install -y -qq --no-install-recommends $missing >/dev/null ||
        fail "Could not install:$missing"
}

brew_install() {
    local formula
    has brew || fail "Install Homebrew, or these by hand: $*"
    for formula in "$@"; do
        [ -d "$(brew --prefix)/opt/$formula" ] || brew install "$formula" >&2
    done
}

is_macos() {
    [ "$(uname -s)" = Darwin ]
}

has_apt() {
    has apt-get && has dpkg-query
}

name_packages() {
    fail "Install these with your system's package manager, and run this again: a C compiler, make," \
        "CMake 3.18, Python 3.9 with venv, an OpenCL loader (ocl-icd), and the development" \
        "packages of libuv, Jansson and the OpenCL headers. The tests also need cmocka and PoCL."
}

install_build_tools() {
    if is_macos; then
        xcode-select -p >/dev/null 2>&1 || fail "Install Apple's compiler first: xcode-select --install"
        has cmake || brew_install cmake
        has brew || return 0 # CMake then fetches the libraries
        brew_install libuv jansson opencl-headers
        CMAKE_PREFIX_PATH=$(brew --prefix):$(brew --prefix)/opt/opencl-headers
        export CMAKE_PREFIX_PATH
    elif has_apt; then
        apt_install gcc libc6-dev make cmake python3 python3-venv libuv1-dev libjansson-dev \
            opencl-c-headers
        # A vendor's own loader is what that vendor's users run under, so it stays.
        PATH=$PATH:/sbin ldconfig -p | grep 'libOpenCL\.so\.1' >/dev/null || apt_install ocl-icd-libopencl1
    elif ! has cc || ! has cmake || ! has python3; then
        name_packages
    fi
}

# build_project FOLDER [CMAKE_OPTION]...: quiet unless it fails.
build_project() {
    local folder=$1
    shift
    mkdir -p "$folder"
    [ -x "$folder/clcanary" ] || tell "Building clcanary in $folder"
    if [ $# -gt 0 ] || [ ! -f "$folder/cmake_install.cmake" ]; then
        cmake -S "$root" -B "$folder" "$@" >"$folder/build.log" 2>&1 || {
            cat "$folder/build.log" >&2
            name_packages
        }
    fi
    cmake --build "$folder" --parallel "$(getconf _NPROCESSORS_ONLN)" >"$folder/build.log" 2>&1 || {
        cat "$folder/build.log" >&2
        fail "The build failed."
    }
}
