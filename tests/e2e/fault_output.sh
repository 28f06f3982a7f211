# A disk that fills up, and a pipe that closes early, reach the program at the same write.
. "$(dirname "$0")/faults.bash"

# The small disk exists only in a namespace of its own.
same_in_shell "mkdir disk && unshare -rm sh -c \\
  'mount -t tmpfs -o size=64k none disk && \$0 >disk/out; echo \$?; cksum disk/*' \$program"
grep -q 'error 28' "$scratch/got/.stderr"
(($(stats accepted) > 0))

# Which write meets the closed pipe depends on the reader's pace, so only the ending is compared.
same_in_shell "\$program | head -c 5000; echo \${PIPESTATUS[0]}"
[[ $(tail -c 4 "$scratch/got/.stdout") == 141 ]]
same_in_shell "trap '' PIPE; \$program 2>/dev/null | head -c 5000; echo \${PIPESTATUS[0]}"
[[ $(tail -c 2 "$scratch/got/.stdout") == 3 ]]
