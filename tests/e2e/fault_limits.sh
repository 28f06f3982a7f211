# Limits on memory, descriptors, processes, rights and cores change no result.
. "$(dirname "$0")/faults.bash"

for limit in '-v 20000' '-d 20000' '-s 256' '-f 100000' '-i 0' '-n '{4,5,6}; do
  same_in_shell "exec 3>&-; ulimit $limit; \$program"
done

same_in_shell "taskset -c $(taskset -pc $$ | grep -o '[0-9]*$') \$program"
same_in_shell "PARLOOM_WORKERS=64 \$program"
used_helpers_and_threads

# Root is exempt from the limit on processes.
as_user=''
((EUID != 0)) || as_user='setpriv --reuid=65534 --regid=65534 --clear-groups'
chmod a+rwx "$scratch"
same_in_shell "$as_user \$program"
used_helpers_and_threads
same_in_shell "$as_user prlimit --nproc=1 \$program"
(($(stats accepted) + $(stats threaded_entries) == 0))
same_in_shell "$as_user prlimit --nproc=2 \$program"
