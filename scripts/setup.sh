# Sourced by the other scripts: goes to the project's root, and defines the steps of setting up.
# shellcheck shell=bash
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

LLVM=19

has_program() {
  command -v "$1" >/dev/null
}

# Whether the machine has what this Debian package provides, from whatever source.
provided() {
  case $1 in
  "llvm-$LLVM-dev") [[ -f $("llvm-config-$LLVM" --includedir 2>/dev/null)/llvm-c/Core.h ]] ;;
  "libclang-rt-$LLVM-dev") compgen -G "$("clang-$LLVM" -print-resource-dir 2>/dev/null)/lib/*/libclang_rt.asan*" >/dev/null ;;
  libglib2.0-dev) pkg-config --exists glib-2.0 2>/dev/null ;;
  libjansson-dev) pkg-config --exists jansson 2>/dev/null ;;
  libgc-dev) pkg-config --exists bdw-gc 2>/dev/null ;;
  libcmocka-dev) pkg-config --exists cmocka 2>/dev/null ;;
  libffi-dev) pkg-config --exists libffi 2>/dev/null ;;
  libsqlite3-dev) pkg-config --exists sqlite3 2>/dev/null ;;
  zlib1g-dev) pkg-config --exists zlib 2>/dev/null ;;
  libdragonbox-dev) compgen -G "/usr/include/dragonbox*" >/dev/null ;;
  libfast-float-dev) [[ -d /usr/include/fast_float ]] ;;
  libxml2-utils) has_program xmllint ;;
  ninja-build) has_program ninja ;;
  neovim) has_program nvim ;;
  dpkg-dev) has_program dpkg-shlibdeps ;;
  *) has_program "$1" ;;
  esac
}

# require PACKAGE...: installs those that are missing, or names them where there is no apt.
require() {
  local package missing=() as_root=()
  for package in "$@"; do provided "$package" || missing+=("$package"); done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  if ! has_program apt-get || ! has_program "${as_root[0]:-env}"; then
    echo "Please install these, named as Debian names them, and run this again: ${missing[*]}" >&2
    exit 1
  fi
  echo "Installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# The packages that every build needs. The examples and the tests call SQLite and zlib.
require_for_build() {
  require cmake ninja-build pkg-config "clang-$LLVM" "llvm-$LLVM-dev" "libclang-rt-$LLVM-dev" \
    libglib2.0-dev libjansson-dev libgc-dev libcmocka-dev libdragonbox-dev libfast-float-dev \
    libffi-dev libsqlite3-dev zlib1g-dev
}

# configure FOLDER [CMAKE-OPTION...]
configure() {
  CMAKE_GENERATOR=Ninja cmake -S . -B "$@" --log-level=WARNING
}
