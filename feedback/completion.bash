# Bash completion for parloom. The commands and options come from its own help.
_parloom() {
  local word=${COMP_WORDS[COMP_CWORD]} choices=''
  if ((COMP_CWORD == 1)) || [[ $COMP_CWORD == 2 && ${COMP_WORDS[1]} == components ]]; then
    choices=$("$1" "${COMP_WORDS[@]:1:COMP_CWORD-1}" --help | sed -En '/^Subcommands:/,$ s/^  ([a-z]+) .*/\1/p')
  elif [[ $word == -* ]]; then
    choices=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -En 's/^ +(-h,)?(--[a-z-]+).*/\2/p')
  elif [[ ${COMP_WORDS[1]} == init ]]; then
    choices='cmake make github gitlab'
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _parloom parloom
