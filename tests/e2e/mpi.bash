# For tests of the MPI back end, after common.bash.
# shellcheck disable=SC2154

# Tests may run as root, and on fewer cores than ranks. The last spares probing for other networks.
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
export OMPI_MCA_mpi_yield_when_idle=1 OMPI_MCA_hwloc_base_binding_policy=none
export OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader OMPI_MCA_oob_tcp_if_include=lo

# on_ranks N COMMAND...
on_ranks() { timeout 120 mpirun --quiet -n "$@"; }

# distribute TRAINING_ARGUMENTS SOURCE... [FLAGS...]: builds ./serial with plain Clang, and ./parallel
# for MPI. Unless there is a parloom.toml, nests are distributed whatever that costs.
distribute() {
  [[ -f parloom.toml ]] || echo 'force_mpi = true' >parloom.toml
  "$clang" -O2 "${@:2}" -lm -o serial
  prints . parloom build --backend mpi --no-timing --train "./parallel $1" -- \
    parloom-cc -O2 "${@:2}" -lm -o parallel
}

# same_on_ranks 'N...' ARGUMENTS...: ./parallel behaves as ./serial on each number of ranks, as in
# `same_result`. `stats` then describes the last run.
same_on_ranks() {
  local ranks
  observe "$scratch/expected" serial "${@:2}"
  for ranks in $1; do
    rm -f "$scratch/stats.json"
    PARLOOM_STATS=$scratch/stats.json observe "$scratch/got" "$(command -v env)" \
      mpirun --quiet -n "$ranks" "$PWD/parallel" "${@:2}"
    diff -r "$scratch/expected" "$scratch/got" || fail "other result on $ranks ranks with: ${*:2}"
  done
}

# nest NAME JQ_CONDITION: the condition holds for the statistics of the nest whose name ends so.
nest() {
  jq -e --arg name ":$1" '.regions | to_entries[] | select(.key | endswith($name)).value | '"$2" \
    "$scratch/stats.json" >/dev/null || fail "not $2 for $1 in: $(cat "$scratch/stats.json")"
}

all_distributed() {
  jq -e '[.regions[] | select(has("steps"))] | length > 0 and all(.distributed_entries == .entries)' \
    "$scratch/stats.json" >/dev/null || fail "not all distributed: $(cat "$scratch/stats.json")"
}
