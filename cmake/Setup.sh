# shellcheck shell=bash
# What run.sh, test.sh and .ci/run share. They source this file.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)

processors=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$processors}

# install_packages JOB... installs what DebianPackages.txt lists for those jobs and this machine lacks.
install_packages() {
    local job package wanted=() missing=() as_root=()
    while read -r job package; do
        if [[ -n $package && " $* " == *" $job "* ]]; then wanted+=("$package"); fi
    done <"$root/cmake/DebianPackages.txt"

    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian or Ubuntu, so nothing is installed. CMake will stop at whichever of these is missing"
        echo "(they are Debian's names): ${wanted[*]}"
        return
    fi
    for package in "${wanted[@]}"; do
        if ! dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed; then
            missing+=("$package")
        fi
    done
    if ((${#missing[@]} == 0)); then return; fi

    if (($(id -u) != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "There is no sudo here. As root, run: apt-get install ${missing[*]}"
            return 1
        fi
        as_root=(sudo)
    fi
    echo "Installing ${missing[*]}"
    # One unreachable source fails the update, though the others may have all that is needed.
    "${as_root[@]}" apt-get update -qq || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}
