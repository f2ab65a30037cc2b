# shellcheck shell=bash
# Completes from what the command says in its help, and otherwise with file names.

_tactus() {
    local program=$1 word=$2 before=$3 choices=""
    if ((COMP_CWORD == 1)); then
        choices=$("$program" --help 2>/dev/null | sed -n 's/^  \([a-z]\{1,\}\) .*/\1/p')
    elif [[ $word == -* ]]; then
        choices=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n 's/^  \(-., \)\{0,1\}\(--[a-z0-9-]*\).*/\2/p')
    elif [[ $before =~ ^--[a-z0-9-]+$ ]]; then
        choices=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n "s/^  $before \([a-z0-9_]*|[^ ]*\).*/\1/p")
    fi
    mapfile -t COMPREPLY < <(compgen -W "${choices//|/ }" -- "$word")
}

complete -o default -F _tactus tactus
