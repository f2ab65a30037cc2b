# shellcheck shell=bash
# What terminal.mjs runs a page's commands with. Step N leaves what it printed in .steps/N.
set -euo pipefail

servers=()
trap '((${#servers[@]} == 0)) || kill -KILL "${servers[@]}" 2>/dev/null' EXIT

# step N COMMAND
step() {
    echo "$1" >.steps/last
    eval "$2" >".steps/$1" 2>&1
}

# start N COMMAND gives a server a terminal of its own, and waits as a person would until it prints an address.
start() {
    echo "$1" >.steps/last
    : >".steps/$1"
    eval "exec $2" >>".steps/$1" 2>&1 &
    servers+=("$!")
    until [[ $(<".steps/$1") == *://* ]]; do
        kill -0 "$!" || return 1
        sleep 0.05
    done
}

# Each server must end cleanly.
stop() {
    local server
    for server in "${servers[@]}"; do
        kill -TERM "$server"
        wait "$server"
    done
    servers=()
}

# exits STATUS COMMAND...
exits() {
    local status=0
    "${@:2}" || status=$?
    ((status == $1))
}
