#!/bin/sh
# A tournament as a Slurm job array. Give the number of shards, then what `desc run` would get:
#
#     sbatch --array=1-16 tournament.sbatch 16 submissions/ -c class -g secret/
#     desc merge .desc/shard-*-of-16.db && desc report
#
# To finish tasks that were killed, submit the same line with only those, as in --array=2,5.
# Set DESC to the program's path if it is not on the PATH. sbatch's flags override these:
#
#SBATCH --job-name=desc
#SBATCH --output=desc-%A_%a.log
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=1
#SBATCH --mem-per-cpu=1G
#SBATCH --time=1:00:00
#SBATCH --requeue
set -eu

# The count is an argument because SLURM_ARRAY_TASK_COUNT shrinks when only some tasks are rerun.
case ${SLURM_ARRAY_TASK_ID:+${1:-}} in
'' | *[!0-9]*)
    echo "usage: sbatch --array=1-N tournament.sbatch N [ARGUMENTS OF desc run]" >&2
    exit 2
    ;;
esac
shards=$1
shift

# Not every cluster binds a job to its cores, so desc is told how many are its own.
exec "${DESC:-desc}" run --shard "$SLURM_ARRAY_TASK_ID/$shards" -j "${SLURM_CPUS_PER_TASK:-1}" "$@"
