# Installs what is missing. Sourced by the other scripts, which then call `need` for their own extras.
set -eu
cd "$(dirname "$0")/.."
NODE_VERSION=22.20.0
PATH="$PWD/target/tools/node/bin:$HOME/.cargo/bin:$PATH:/usr/sbin"
export PATH

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Debian packages. On other Linux systems, the list says what to find the equivalents of.
need() {
  [ "$(uname)" = Linux ] || return 0
  if ! command -v dpkg-query >/dev/null; then
    echo "Not a Debian system: make sure that you have the equivalents of: $*" >&2
    return 0
  fi
  missing=
  for package in "$@"; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
  done
  [ -n "$missing" ] || return 0
  as_root apt-get update -q
  # shellcheck disable=SC2086
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends $missing
}

need build-essential ca-certificates curl pkg-config libwebkit2gtk-4.1-dev
if [ "$(uname)" = Darwin ] && ! xcode-select -p >/dev/null 2>&1; then
  xcode-select --install
  echo "Run this again once Apple's command line tools are installed." >&2
  exit 1
fi
command -v cargo >/dev/null || curl --proto =https -sSf https://sh.rustup.rs | sh -s -- -y

if ! node -e 'const [a, b] = process.versions.node.split("."); process.exit(a * 100 + +b < 2019 ? 1 : 0)' 2>/dev/null; then
  system="$(uname | tr A-Z a-z)-$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')"
  mkdir -p target/tools/node
  curl --proto =https -sSfL "https://nodejs.org/dist/v$NODE_VERSION/node-v$NODE_VERSION-$system.tar.gz" |
    tar -xz -C target/tools/node --strip-components 1
fi
[ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund

need_lab() {
  need nginx-light iproute2 util-linux tcpdump nghttp2-client openssl libnss3-tools
  command -v google-chrome >/dev/null || need chromium
}

# Cargo goes by the files' times, so an unchanged page is left alone: the app would be compiled again.
build_page() {
  npx vite build --logLevel warn --outDir target/page --emptyOutDir
  diff -rq target/page dist >/dev/null 2>&1 || { rm -rf dist && cp -r target/page dist; }
}
