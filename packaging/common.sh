# shellcheck shell=bash disable=SC2034
# What the scripts in this folder share. They all work from the root of the project.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

export CARGO_TARGET_DIR=$PWD/target
dist=$PWD/target/dist
work=$PWD/target/packaging
PATH=$work/python/bin:$work/conda/bin:$work/cargo/bin:$PATH

version=$(cargo pkgid | sed 's/.*[#@]//')
x86_64="x86_64-unknown-linux-gnu"
arm64="aarch64-unknown-linux-gnu"
windows="x86_64-pc-windows-gnu"
# That of CentOS 7, and the oldest that Rust supports. A musl build runs anywhere, but its reviews are far slower.
glibc=2.17

step() {
  echo "== $*"
}

fail() {
  echo "$*" >&2
  exit 1
}

apt_get() {
  local command=(env DEBIAN_FRONTEND=noninteractive apt-get --yes -qq "$@")
  if [ "$EUID" = 0 ]; then "${command[@]}"; else sudo "${command[@]}"; fi
}

is_installed() {
  [ "$(dpkg-query --show --showformat '${db:Status-Status}' "$1" 2>/dev/null)" = installed ]
}

# Prints the name of a target's archive, which is also that of the folder in it.
archive_name() {
  case $1 in
    *-linux-*) echo "tilefall-$version-linux-${1%%-*}" ;;
    *-windows-*) echo "tilefall-$version-windows-${1%%-*}" ;;
    *-darwin) echo "tilefall-$version-macos-${1%%-*}" ;;
    *) fail "There is no archive for $1." ;;
  esac
}
