# shellcheck shell=bash
# What the two set-up scripts share. They source this file.

die() { echo "${0##*/}: $*" >&2; exit 1; }
say() { echo "${0##*/}: $*" >&2; }

need_tools() {
    local tool
    for tool in "$@"; do
        command -v "$tool" >/dev/null || die "$tool is missing: ./test.sh direct3d installs what the cross build needs"
    done
}

# claim_folder NAME RECIPE_FILE... sets `dir` to a folder in the cache, named after the files that make it, and locks it.
# If it is complete already, that prints its path and ends the script. Otherwise it is emptied.
claim_folder() {
    local recipe
    recipe=$(cat "${BASH_SOURCE[0]}" "${@:2}" | sha256sum)
    dir=$(realpath -m -- "${XDG_CACHE_HOME:-$HOME/.cache}/wildmere/$1-${recipe:0:12}")
    [[ $dir != *[[:space:]:\;]* ]] || die "$dir must hold no space, colon or semicolon: set XDG_CACHE_HOME"
    mkdir -p "${dir%/*}"
    exec 9>"$dir.lock"
    flock 9
    if [[ $(cat "$dir/ready" 2>/dev/null) == "$dir" ]]; then echo "$dir" && exit; fi
    rm -rf "$dir"
    mkdir "$dir"
}

finish_folder() { echo "$dir" | tee "$dir/ready"; }

# start_private_apt TYPE SUITE gives private_apt a state of its own in `dir`, over the Debian archive that apt uses.
start_private_apt() {
    local archive
    # shellcheck disable=SC2016
    archive=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 'Identifier: Packages' | sed -n 1p)
    [[ -n $archive ]] || die "apt knows no Debian archive: run apt-get update first"
    apt=$dir/apt
    mkdir -p "$apt"/{lists/partial,cache/archives/partial,none}
    : >"$apt/status" # with nothing installed, apt fetches every dependency, the C library included
    echo "$1 [arch=amd64 signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $archive $2 main" >"$apt/sources.list"
    # Keeps the system's proxy settings and drops its hooks, which act on the system's own apt state.
    printf '#clear APT::Update::%s;\n' Pre-Invoke Post-Invoke Post-Invoke-Success >"$apt/apt.conf"
    private_apt update --error-on=any
}

private_apt() {
    apt-get -qq -c "$apt/apt.conf" -o Dir::State="$apt" -o Dir::State::status="$apt/status" \
        -o Dir::Cache="$apt/cache" -o Dir::Etc::sourcelist="$apt/sources.list" \
        -o Dir::Etc::sourceparts="$apt/none" -o Dir::Etc::preferences="$apt/none/none" \
        -o Dir::Etc::preferencesparts="$apt/none" -o APT::Sandbox::User="$(id -un)" \
        -o Acquire::Retries=3 "$@" >&2
}
