#!/usr/bin/env bash
# Grades a class as a job array, with one GPU for each shard, and then merges:
#
#   job=$(sbatch --parsable grade.sh submissions.zip)
#   sbatch --dependency="afterany:$job" --wrap 'runner merge shard-* --out grades'
#
# Further arguments go to `grade`, as in `grade.sh submissions.zip --course my-course`.
# A task that is requeued, or run again with `sbatch --array=3`, carries on where it was.
#SBATCH --job-name=grade
#SBATCH --array=1-4
#SBATCH --gpus=1
#SBATCH --cpus-per-task=8
#SBATCH --mem=16G
#SBATCH --time=01:00:00
set -euo pipefail
shards=4 # As in --array above.

runner grade "$1" --backend gpu --jobs 4 --out "shard-$SLURM_ARRAY_TASK_ID" \
  --shard "$SLURM_ARRAY_TASK_ID/$shards" "${@:2}"
