#!/usr/bin/env bash
# Counts a puzzle as a Slurm job array, retries the shards that fail, and merges the results.
#
#   slurm.sh FOLDER SHARDS COUNT-ARGUMENT...
#   slurm.sh run 64 ct --kernel classic
#
# All nodes must see FOLDER, the puzzle and quader. The count appears in FOLDER/result.json, and
# the reason for a failure in FOLDER/merge.log. `scancel` of the array ends the count. The same
# command goes on from the saved work.
#
# Settings, from the environment, besides sbatch's own such as SBATCH_PARTITION and SBATCH_TIMELIMIT:
#   QUADER   the program [quader]
#   THREADS  CPUs for each shard [1]
#   RETRIES  how often unfinished shards are submitted again [3]
#   TRIAL    seconds for which the count is tried here before it is submitted; 0 for none [2]
set -euo pipefail
export QUADER=${QUADER:-quader} THREADS=${THREADS:-1} RETRIES=${RETRIES:-3} TRIAL=${TRIAL:-2}

fail() {
    echo "error: $1" >&2
    exit "${2:-1}"
}

# The value of the last --memory among the arguments.
asked_memory() {
    local size='' previous='' argument
    for argument in "${arguments[@]}"; do
        [ "$previous" != --memory ] || size=$argument
        [[ $argument != --memory=* ]] || size=${argument#*=}
        previous=$argument
    done
    echo "$size"
}

# What a shard may take: its --memory, and 64 MiB for the shell and the file cache.
megabytes() {
    local size
    size=$(asked_memory)
    LC_ALL=C awk -v size="${size^^}" 'BEGIN {
        power = match(size, /[KMGT]/) ? index("KMGT", substr(size, RSTART, 1)) : 0
        printf "%d", size * 1024 ^ (power - 2) + 64
    }'
}

# submit ARRAY RETRIES-LEFT: the shards, and a job that follows them however they end.
submit() {
    local array follower bad_nodes logs=${folder//%/%%} needs=(--cpus-per-task="$THREADS")
    [ -n "${SBATCH_MEM_PER_NODE:-}${SBATCH_MEM_PER_CPU:-}" ] || needs+=(--mem="$(megabytes)M")
    bad_nodes=$(find "$folder/bad-nodes" -type f -exec basename {} \; | paste -sd ,)
    [ -z "$bad_nodes" ] || needs+=(--exclude="$bad_nodes")
    array=$(sbatch --parsable --export=ALL --job-name=quader --array="$1" --requeue \
        "${needs[@]}" --open-mode=append --output="$logs/logs/%a.log" \
        "$0" --step=count "$folder" "$shards" "${arguments[@]}")
    array=${array%%;*}
    follower=$(QUADER_ARRAY=$array RETRIES=$2 sbatch --parsable --export=ALL --requeue \
        --job-name=quader-merge ${bad_nodes:+--exclude="$bad_nodes"} --dependency="afterany:$array" \
        --open-mode=append --output="$logs/merge.log" \
        "$0" --step=merge "$folder" "$shards" "${arguments[@]}")
    echo "submitted shards $1 as job $array, and their merge as job $follower"
}

# count_shard INDEX THREADS [WRAPPER...]
count_shard() {
    "${@:3}" "$QUADER" count --shard "$1/$shards" --json --threads "$2" \
        --checkpoint "$folder/checkpoints/$1" "${arguments[@]}"
}

# A mistyped puzzle or flag, or a folder of another count, fails at once.
try_here() {
    local messages code=0
    messages=$(count_shard 0 1 timeout -k 5 "$TRIAL" 2>&1 >/dev/null </dev/null) || code=$?
    case $code in
    0 | 124 | 137) ;;
    *) echo "$messages" >&2 && fail "nothing was submitted" "$code" ;;
    esac
}

start() {
    local index results=()
    command -v "$QUADER" >/dev/null || fail "cannot find $QUADER; set QUADER to its path"
    [[ $THREADS =~ ^[1-9][0-9]*$ && $RETRIES =~ ^[0-9]+$ && $TRIAL =~ ^[0-9]+$ ]] ||
        fail "THREADS, RETRIES and TRIAL must be whole numbers, and THREADS at least 1" 2
    # A folder of an earlier run has `bad-nodes`. In any other, our names might be the user's.
    [[ ! -e $folder || -d $folder/bad-nodes || -z $(ls -A -- "$folder") ]] ||
        fail "$folder holds other files; name a new or empty folder" 2
    [[ -n $(asked_memory)${SBATCH_MEM_PER_NODE:-}${SBATCH_MEM_PER_CPU:-} ]] ||
        arguments=(--memory 768M "${arguments[@]}")
    mkdir -p -- "$folder"/{bad-nodes,checkpoints,logs,shards}
    [ "$TRIAL" = 0 ] || try_here
    # Old results might be of another puzzle. The checkpoints give back those that are not.
    rm -f -- "$folder"/{result.json,refused}
    for ((index = 0; index < shards; index++)); do
        results+=("$folder/shards/$index.json")
    done
    printf '%s\0' "${results[@]}" | xargs -0 rm -f --
    find "$folder/bad-nodes" -type f -empty -delete
    submit "0-$((shards - 1))" "$RETRIES"
}

count() {
    local index=$SLURM_ARRAY_TASK_ID code=0
    count_shard "$index" "$THREADS" >"$folder/shards/$index.part" || code=$?
    case $code in
    # After 3, some solutions are undecided, which the merge reports.
    0 | 3) mv -- "$folder/shards/$index".{part,json} ;;
    2) echo "$index" >"$folder/refused" ;;
    # The shell's codes for a program that is missing or cannot run.
    126 | 127) touch -- "$folder/bad-nodes/$SLURMD_NODENAME" ;;
    esac
    return "$code"
}

# sacct needs a cluster that keeps accounts, and squeue forgets a job minutes after its end.
was_cancelled() {
    local states
    states=$(
        exec 2>/dev/null
        sacct --jobs="$QUADER_ARRAY" --allocations --noheader --parsable2 --format=State || true
        squeue --jobs="$QUADER_ARRAY" --states=all --noheader --format=%T || true
    )
    [[ $states == *CANCELLED* ]]
}

merge() {
    local index missing=
    for ((index = 0; index < shards; index++)); do
        [ -s "$folder/shards/$index.json" ] || missing+=${missing:+,}$index
    done
    if [ -n "$missing" ]; then
        ! was_cancelled || fail "job $QUADER_ARRAY was cancelled; the same command goes on"
        [ ! -e "$folder/refused" ] ||
            fail "quader refused its arguments; see $folder/logs/$(<"$folder/refused").log"
        if [ "$RETRIES" -gt 0 ]; then
            submit "$missing" $((RETRIES - 1))
            return
        fi
    fi
    # Other files may lie beside the results.
    for ((index = 0; index < shards; index++)); do
        [ ! -s "$folder/shards/$index.json" ] || cat -- "$folder/shards/$index.json"
    done | "$QUADER" merge --json - >"$folder/result.part" || fail "see $folder/logs"
    mv -- "$folder"/result.{part,json}
    cat -- "$folder/result.json"
}

step=start
case ${1:-} in --step=count | --step=merge) step=${1#--step=} && shift ;; esac
[[ $# -ge 3 && $2 =~ ^[1-9][0-9]*$ ]] || fail "usage: slurm.sh FOLDER SHARDS COUNT-ARGUMENT..." 2
folder=$1 shards=$2 arguments=("${@:3}")
[[ $folder != -* ]] || folder=./$folder
case $step in
start) start ;;
count) count ;;
merge) merge ;;
esac
