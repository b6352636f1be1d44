#!/usr/bin/env bash
# Tests slurm.sh against mocks of sbatch, squeue and sacct. Run it from the top of the repository.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "failed at line $LINENO" >&2; tail "$scratch"/{calls,out} >&2' ERR
QUADER=$(realpath "${QUADER:-target/debug/quader}")
export QUADER PATH=$scratch:$PATH QUADER_ARRAY=7 SLURMD_NODENAME=node3
unset "${!SBATCH_@}"

# mock NAME COMMANDS
mock() {
    printf '#!/bin/sh\n%s\n' "$2" >"$scratch/$1"
    chmod +x "$scratch/$1"
}
mock sbatch "echo \"\$*\" >>'$scratch/calls'; echo '7;cluster'"
mock squeue 'echo TIMEOUT'
mock sacct 'exit 1'

# expect EXIT-CODE SUBMISSIONS STEP COUNT-ARGUMENT...
expect() {
    local code=0 step=(--step="$3")
    [ "$3" != start ] || step=()
    : >"$scratch/calls"
    scripts/cluster/slurm.sh "${step[@]}" "$scratch/run" 2 "${@:4}" >"$scratch/out" 2>&1 || code=$?
    [ "$code $(wc -l <"$scratch/calls")" = "$1 $2" ]
}
submitted() {
    grep -q -e "$1" "$scratch/calls"
}

# Mistakes are found before anything is submitted.
expect 1 0 start no-such-puzzle.quader
expect 2 0 start soma --kernel clasic
THREADS=all expect 2 0 start soma

# A folder with the user's own files is left alone, and so are files put into a run's folder.
mkdir -p "$scratch/mine/shards"
echo mine | tee "$scratch/mine/shards/0.json" >"$scratch/run/shards/notes.json"
! scripts/cluster/slurm.sh "$scratch/mine" 2 soma 2>"$scratch/out" || false
expect 0 2 start soma
[ "$(cat "$scratch"/{mine/shards/0,run/shards/notes}.json)" = $'mine\nmine' ]

# Slurm is told what a shard needs, and the shard what it has.
THREADS=8 expect 0 2 start soma
submitted '--cpus-per-task=8 --mem=832M .* --memory 768M soma'
submitted 'afterany:7 '
for size in '--memory 1.5G' '--memory=1536mb' '--memory 1610612736'; do
    # shellcheck disable=SC2086
    expect 0 2 start soma $size
    submitted '--mem=1600M'
done
SBATCH_MEM_PER_CPU=1G expect 0 2 start soma
! submitted --mem= || false

# A shard that timed out runs again, but not on a node that lacks quader.
SLURM_ARRAY_TASK_ID=0 expect 0 0 count soma
SLURM_ARRAY_TASK_ID=1 QUADER=$scratch/missing expect 127 0 count soma
expect 0 2 merge soma --memory 768M
submitted '--array=1 .*--exclude=node3'

# A cancelled one does not, whichever command remembers it.
mock squeue 'echo COMPLETED; echo CANCELLED'
expect 1 0 merge soma
mock squeue 'exit 1'
mock sacct 'echo CANCELLED by 1000'
expect 1 0 merge soma
grep -q 'job 7 was cancelled' "$scratch/out"

# Nor does one whose arguments quader refused.
mock sacct 'echo FAILED'
SLURM_ARRAY_TASK_ID=1 expect 2 0 count soma --kernel clasic
expect 1 0 merge soma

SLURM_ARRAY_TASK_ID=1 expect 0 0 count soma
expect 0 0 merge soma
grep -q '"solutions":240,' "$scratch/run/result.json"
echo "slurm.sh does right by the mocks"
