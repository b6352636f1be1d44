# shellcheck shell=bash
# Sourced by the checks: installs what is missing, and nothing otherwise.

# need_debian PACKAGE...
need_debian() {
    local package missing=() as_root=()
    for package in "$@"; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    # Checks run side by side, and apt does not wait for itself.
    mkdir -p target
    flock target/apt.lock "${as_root[@]}" apt-get update -qq
    flock target/apt.lock "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}" >/dev/null
}

# need_python PACKAGE...: into a virtual environment under target/, which is put on the PATH.
need_python() {
    local venv=$PWD/target/venv
    python3 -c 'import ensurepip' 2>/dev/null || need_debian python3-venv
    [ -x "$venv/bin/pip" ] || python3 -m venv "$venv"
    "$venv/bin/pip" install -q "$@"
    export PATH=$venv/bin:$PATH
}
