# Bash completion for ail. The commands, their options and the options' values are read from `--help`.
# shellcheck shell=bash

_ail() {
  local ail=$1 word=$2 previous=$3 help option choices
  if ((COMP_CWORD == 1)); then
    choices=$("$ail" --help | sed -n 's/^  \([a-z]*\)  .*/\1/p')
    mapfile -t COMPREPLY < <(compgen -W "$choices --help --version" -- "$word")
    return
  fi
  help=$("$ail" "${COMP_WORDS[1]}" --help 2>/dev/null) || return

  # Bash makes the `=` of --option=VALUE a word of its own.
  option=$previous
  [[ $previous == = ]] && option=${COMP_WORDS[COMP_CWORD - 2]}
  [[ $word == = ]] && word=
  choices=$(grep -F -e " $option=" <<<"$help" | sed -n 's/^[^=]*=\([^ ]*|[^ ]*\) .*/\1/p')
  if [[ -z $choices && $word == -* ]]; then
    choices=$(sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p' <<<"$help")
  fi
  # With no choices, bash completes a file name.
  mapfile -t COMPREPLY < <(compgen -W "${choices//|/ }" -- "$word")
}

complete -o default -F _ail ail
