#!/usr/bin/env bash
# Writes the stored files into the folder given, such as version-1.
# A released version's files must never be written again: they stand for users' saved work.
set -euo pipefail
cd "$(dirname "$0")"
cargo build --locked
quader=$(realpath "${CARGO_TARGET_DIR:-../../../../target}/debug/quader")
mkdir -p "${1:?usage: make.sh FOLDER}"
cd "$1"
rm -f ./*.checkpoint

# keep LINES FILE: as if the run had been killed there.
keep() {
    if [ "$(wc -l <"$2")" -le "$1" ]; then
        echo "error: $2 has too few jobs to leave any open" >&2
        exit 1
    fi
    sed -i "$1q" "$2"
}

brick=(--pieces pentominoes --box 2x5x6)
"$quader" count "${brick[@]}" --threads 8 --checkpoint count.checkpoint
keep 4 count.checkpoint
"$quader" count "${brick[@]}" --take-apart --threads 8 --checkpoint apart.checkpoint
keep 6 apart.checkpoint

"$quader" count "${brick[@]}" --kernel sparse --shard 0/2 >0.json
"$quader" count "${brick[@]}" --kernel sparse --shard 1/2 --checkpoint 1.checkpoint >1.json
keep 8 1.checkpoint

batch=(batch --kernel sparse --limit 300 --threads 8 --checkpoint batch.checkpoint)
printf '%s\n' '{"puzzle": "soma"}' '{"pieces": "tetracubes", "box": "2x4x4"}' >batch.jsonl
"$quader" "${batch[@]}" batch.jsonl
lines=$(wc -l <batch.checkpoint)
echo '{"pieces": "pentominoes", "box": "2x5x6"}' >>batch.jsonl
"$quader" "${batch[@]}" batch.jsonl
keep $((lines + 6)) batch.checkpoint

printf '%s\n' 'box 8x12' 'piece L copies 24' '###' '#..' >tiling.quader
"$quader" count tiling.quader --kernel merging --threads 1 --checkpoint tiling.checkpoint
keep 5 tiling.checkpoint

printf '%s\n' 'quader 1' target '1####' '#####' piece '1#' piece '##' piece '##' 'piece Fixed at 4,0' '#' '#' \
    'piece Mirror' '##' >defaults.quader
"$quader" count defaults.quader --checkpoint defaults.checkpoint

printf '%s\n' 'quader 1' 'box 12x80' 'piece D copies any' '##' >strip.quader
for pause in $(seq 0.02 0.02 2); do
    rm -f strip.checkpoint
    timeout -s INT "$pause" "$quader" count strip.quader --symmetry none --threads 1 --checkpoint strip.checkpoint || true
    [ ! -e strip.checkpoint.stage ] || break
done
