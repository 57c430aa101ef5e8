#!/usr/bin/env bash
# Plays a tournament as Slurm array jobs, one for each stage, and merges the shards. See docs/clusters.md.
#
#   slurm-run.sh FILE SHARDS OUT [OPTION...]
#
# Each OPTION goes to `arena run`. `ARENA` is the binary (default: `arena`), and `SBATCH_*` variables choose the
# partition, time and so on. `--jobs N` asks for N cores for each task.
# The binary, FILE, the bots and OUT must be on a file system that every node shares.
# Running it again resumes.
set -euo pipefail

arena=${ARENA:-arena}

if [[ ${1:-} == --task ]]; then
    file=$2 shards=$3 out=$4
    shift 4
    if [[ -e $out/results.db ]]; then set -- "$@" --from "$out"; fi
    status=0
    "$arena" run "$file" --shard "$SLURM_ARRAY_TASK_ID/$shards" --out "$out.shards/$SLURM_ARRAY_TASK_ID" \
        --jobs "${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}" "$@" || status=$?
    # Slurm does not requeue a task whose program was killed, unless the site has set `RequeueExit`.
    # The last task's own job id is also the whole array's, so the task is named by its index.
    if ((status == 137 && ${SLURM_RESTART_COUNT:-0} < 3)); then
        scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"
    fi
    exit "$status"
fi

if (($# < 3)) || [[ ! $2 =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: $0 FILE SHARDS OUT [OPTION...]" >&2
    exit 2
fi
file=$1 shards=$2 out=${3%/}
shift 3

# A task plays as many matches at once as it has cores, so `--jobs` goes to Slurm.
cores=() options=()
while (($#)); do
    case $1 in
    --jobs | -j) cores=("--cpus-per-task=${2:?$1 needs a number}") && shift ;;
    --jobs=*) cores=("--cpus-per-task=${1#*=}") ;;
    -j[0-9]*) cores=("--cpus-per-task=${1#-j}") ;;
    *) options+=("$1") ;;
    esac
    shift
done
set -- "${options[@]}"
(umask 077 && mkdir -p "$out.shards")

# The shards must share one seed. A file keeps it out of the queue's listing.
if [[ " $* " != *" --seed"* ]]; then
    [[ -e $out.shards/seed ]] || "$arena" seed --out "$out.shards/seed"
    set -- "$@" --seed-file "$out.shards/seed"
fi

folders=()
for ((shard = 0; shard < shards; shard++)); do folders+=("$out.shards/$shard"); done

merged=
until [[ $merged == *'"digest":"'* ]]; do
    # A requeued task makes sbatch report failure even if it then succeeds, so the merge is the judge.
    sbatch --job-name=arena --array="0-$((shards - 1))" "${cores[@]}" --requeue --wait --open-mode=append \
        --output="$out.shards/%a.log" "$0" --task "$file" "$shards" "$out" "$@" >&2 || true
    before=$merged
    if ! merged=$("$arena" merge "${folders[@]}" --out "$out" --json) || [[ $merged == "$before" ]]; then
        echo "error: a shard did not finish; see $out.shards/*.log, and run this again to resume" >&2
        exit 1
    fi
done
"$arena" standings "$out"
