# shellcheck shell=bash
# Sourced by the trials of the cluster scripts: a scratch folder, and a count to interrupt.

scratch=$(mktemp -d)
daemons=()
finish() {
    local code=$?
    [ $code = 0 ] || tail -n 20 "$scratch"/*.log >&2
    kill "${daemons[@]}" 2>/dev/null || true
    # A Dask worker whose scheduler went first can hang in its shutdown.
    sleep 3
    kill -KILL "${daemons[@]}" 2>/dev/null || true
    wait
    rm -rf "$scratch"
}
trap finish EXIT

# The twelve pentominoes fill 3x4x5 in 3,940 ways (Bouwkamp, 1967).
# shellcheck disable=SC2034
puzzle=(--pieces pentominoes --box 3x4x5 --kernel classic)

# Stands in for quader. The first run of shard 1 freezes with part of its work saved, and writes
# its own process, its parent and its Slurm node to the file "frozen". The first run of shard 2
# fails. All runs are listed in starts.log.
cat >"$scratch/quader" <<SCRIPT
#!/usr/bin/env bash
echo "\$*" >>"$scratch/starts.log"
if [[ \$* == *"--shard 2/"* ]] && mkdir "$scratch/failed" 2>/dev/null; then
    exit 1
fi
if [[ \$* == *"--shard 1/"* ]] && mkdir "$scratch/once" 2>/dev/null; then
    (
        until [ "\$(grep -cs units "$scratch/run/checkpoints/1")" -gt 3 ] 2>/dev/null; do
            kill -0 \$\$ || exit
            sleep 0.01
        done
        kill -STOP \$\$
        echo \$\$ \$PPID \${SLURMD_NODENAME:-} >"$scratch/frozen"
    ) >/dev/null 2>&1 &
fi
exec "$(realpath "${QUADER:-target/debug/quader}")" "\$@"
SCRIPT
chmod +x "$scratch/quader"

# await_line PATTERN FILE
await_line() {
    local tries
    for ((tries = 0; tries < 1200; tries++)); do
        ! grep -qs -e "$1" "$2" || return 0
        sleep 0.1
    done
    echo "error: $2 did not get a line like '$1'" >&2
    return 1
}

# await FILE
await() {
    await_line . "$1"
}

# verify RESULT-FILE
verify() {
    cat "$1"
    grep -q '"solutions":3940,"total":31520,"complete":true' "$1"
    [ "$(grep -c -e '--shard 1/' "$scratch/starts.log")" -ge 2 ]
    [ "$(grep -c -e '--shard 2/' "$scratch/starts.log")" -ge 2 ]
    echo "the killed shard and the failed one ran again, and the count is exact"
}
