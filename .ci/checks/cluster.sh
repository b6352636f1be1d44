#!/usr/bin/env bash
# Tests the cluster scripts: slurm.sh on a mock, and dask_count.py on a cluster on loopback.
set -euo pipefail
source .ci/install.sh

need_debian procps
need_python "dask[distributed]"
[ -n "${QUADER:-}" ] || cargo build --locked
scripts/cluster/test-slurm.sh
source scripts/cluster/trial.sh

local_only=(--host 127.0.0.1 --no-dashboard --dashboard-address 127.0.0.1:0
    --scheduler-file "$scratch/scheduler.json")
dask scheduler --port 0 "${local_only[@]}" 2>"$scratch/scheduler.log" &
daemons+=($!)
await "$scratch/scheduler.json"
address=$(grep -o -m1 'tcp://127.0.0.1:[0-9]*' "$scratch/scheduler.json")

# The workers of a host that has quader, and a setpriv like BusyBox's.
mkdir "$scratch/bin"
ln -s "$scratch/quader" "$scratch/bin/trial-quader"
ln -s /bin/false "$scratch/bin/setpriv"
# start_worker NAME PATH [FLAG...]
start_worker() {
    PATH=$2 dask worker --no-nanny "${local_only[@]}" "${@:3}" 2>"$scratch/$1.log" &
    daemons+=($!)
    await_line 'Registered to' "$scratch/$1.log"
}
# start_count ARGUMENT...
start_count() {
    PATH=$scratch/bin:$PATH timeout 240 scripts/cluster/dask_count.py --scheduler "$address" --json \
        "$@" >"$scratch/result.json" 2>>"$scratch/client.log" &
    client=$!
    daemons+=("$client")
}
start_worker large "$scratch/bin:$PATH" --nthreads 4 --memory-limit 3GiB

echo "-- a worker takes as many shards as its threads and memory hold, and a signal ends them"
cat >"$scratch/bin/endless" <<SCRIPT
#!/bin/sh
echo \$\$ >>"$scratch/endless"
exec sleep 240
SCRIPT
chmod +x "$scratch/bin/endless"
# crowd SIGNAL SHARDS-AT-ONCE ARGUMENT...
crowd() {
    local code=0 process
    : >"$scratch/endless"
    start_count --quader endless --shards 8 "${@:3}"
    await "$scratch/endless"
    sleep 3
    [ "$(wc -l <"$scratch/endless")" = "$2" ]
    kill -"$1" "$(pgrep --parent "$client")"
    wait "$client" || code=$?
    [ $code = 130 ]
    while read -r process; do
        [ ! -e "/proc/$process" ]
    done <"$scratch/endless"
}
crowd INT 2 --threads 2 -- soma
crowd TERM 1 -- soma --memory 1.5G

echo "-- a mistyped puzzle ends the count"
start_count --quader trial-quader --shards 1 --retries 1 -- no-such-puzzle
! wait "$client" || exit 1
grep 'failed every try' "$scratch/client.log"

echo "-- one worker lacks quader, one is killed in mid-shard, and one shard fails"
start_worker small "$scratch/bin:$PATH" --nthreads 1
start_worker bare "$PATH" --nthreads 2
start_count --quader trial-quader --shards 6 --retries 1 --checkpoints "$scratch/run/checkpoints" \
    -- "${puzzle[@]}"
await "$scratch/frozen"
read -r _ worker _ <"$scratch/frozen"
kill -KILL "$worker"
wait "$client"
grep -m1 "No such file or directory: 'trial-quader'" "$scratch/client.log"
verify "$scratch/result.json"
