#!/usr/bin/env bash
# Guards that walk from one random spot to another, and all run to a hider that any of them sees.
#
#     simulate --search external --search-command 'bash guards.sh' --ask-every 10

spots=() members=()
while read -r verb first second third fourth fifth _; do
    case $verb in
    spot) spots+=("$second $third") ;;
    ready) echo "ready 1" ;;
    episode) RANDOM=$second ;;
    tick) hider='' members=() idle=() ;;
    agent)
        members+=("$first")
        if [ "$fifth" = idle ]; then idle+=("$first"); fi
        ;;
    sees) hider="$third $fourth" ;;
    act)
        if [ -n "$hider" ]; then
            for guard in "${members[@]}"; do echo "go $guard $hider"; done
        elif [ ${#spots[@]} -gt 0 ]; then
            for guard in "${idle[@]}"; do echo "go $guard ${spots[RANDOM % ${#spots[@]}]}"; done
        fi
        echo "done"
        ;;
    esac
done
