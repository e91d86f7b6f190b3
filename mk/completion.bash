# Bash completion for TOOL, from its option table. Anything else completes as a file name.
_skulk_TOOL() {
    local flags='@FLAGS@'
    local -A choices=()
    local word=$2 flag=$3
    # Bash cuts --flag=value into three words.
    [[ $flag != = ]] || flag=${COMP_WORDS[COMP_CWORD - 2]}

    COMPREPLY=()
    if [[ $flag == --?* && ${choices[$flag]-} ]]; then
        # In a list such as propagate,dif only the last value is completed.
        local last=${word##*[,+]}
        mapfile -t COMPREPLY < <(compgen -P "${word%"$last"}" -W "${choices[$flag]}" -- "$last")
    elif [[ $word == -* ]]; then
        mapfile -t COMPREPLY < <(compgen -W "$flags" -- "$word")
    fi
}
complete -o default -F _skulk_TOOL TOOL
