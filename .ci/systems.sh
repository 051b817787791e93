# What `.ci/release` and `.ci/emulate` share.

# Sets `systems` to those that are named, or else to all.
choose_systems() {
    local known=(x86-64 arm windows) system
    systems=("$@")
    ((${#systems[@]})) || systems=("${known[@]}")
    for system in "${systems[@]}"; do
        [[ " ${known[*]} " == *" $system "* ]] || {
            echo "error: there is no system '$system'; choose from: ${known[*]}" >&2
            exit 2
        }
    done
}

# Installs Debian's packages of these names, unless all are there.
install_missing() {
    dpkg -s "$@" &>/dev/null && return
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}
