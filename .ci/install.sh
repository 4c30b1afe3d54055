# shellcheck shell=bash
# Installs what .ci/run needs and the machine lacks.

tools=${STAFFA_CI_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/staffa-ci}
golangci_version=2.15.0
PATH=$tools/bin:$PATH:$tools/servers/bin

have() { command -v "$1" >/dev/null; }

install_tools() {
  if ! golangci-lint version 2>/dev/null | grep -q " $golangci_version "; then
    GOBIN=$tools/bin go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$golangci_version"
  fi

  local packages=()
  have chromium || packages+=(chromium fonts-dejavu-core)
  have blender || packages+=(blender python3-numpy)
  have qemu-aarch64 || packages+=(qemu-user)
  have c++ || packages+=(g++)
  have zip || packages+=(zip)
  if ((${#packages[@]})); then
    local root=()
    [ "$(id -u)" = 0 ] || root=(sudo)
    "${root[@]}" apt-get update -qq
    "${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${packages[@]}"
  fi

  if ! have temporal || ! have weed; then
    have micromamba || { echo "install micromamba, or put temporal and weed on PATH"; return 1; }
    micromamba create -q -y -p "$tools/servers" -c conda-forge temporalio-cli seaweedfs
  fi

  (cd .ci/node && npm ci --no-audit --no-fund)
}
