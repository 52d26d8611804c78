# shellcheck shell=bash
# Commands and options come from the program's own help, so they cannot go out of date.

_ttt_par() {
  local program=${COMP_WORDS[0]/#\~/$HOME} word=${COMP_WORDS[COMP_CWORD]}
  local before=${COMP_WORDS[COMP_CWORD - 1]} choices='' command=''
  [[ ${COMP_WORDS[1]} =~ ^[a-z]+$ ]] && command=${COMP_WORDS[1]}

  case $before in
    --format) choices='text json csv' ;;
    --rng) choices='pcg lab' ;;
    --x-player | --o-player) choices='random win block perfect' ;;
    --turns) choices='XO OX XOOX' ;;
    --only) choices='x o draw' ;;
    --device) choices='cpu gpu opencl:0' ;;
    --bind) choices='close spread none' ;;
    --progress) choices='auto always never' ;;
    --simd) choices='avx512 avx2 sse4 neon scalar reference' ;;
    *)
      if [[ $word == -* ]]; then
        choices=$("$program" ${command:+"$command"} --help |
          sed -n 's/^  \(-., \|    \)\(--[a-z-]*\).*/\2/p')
      elif ((COMP_CWORD == 1)); then
        choices=$("$program" --help | sed -n '/^Commands/,/^$/s/^  \([a-z]*\) .*/\1/p')
      fi
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
  if ((COMP_CWORD == 1)); then
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$word")
  fi
}

complete -o default -o filenames -F _ttt_par ttt-par
