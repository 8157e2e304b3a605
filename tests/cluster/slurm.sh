#!/bin/bash
# Usage: slurm.sh BUILD. Runs configs/tournament.sbatch on a one-node Slurm, and kills one task.
#
# Slurm gets a network and a process namespace of its own. So it cannot meet a real cluster, and
# the kernel ends all of its processes, and no others, when this script ends.
set -euo pipefail
source tests/cluster/common.sh
PATH=$PATH:/usr/sbin:/sbin
need munged slurmctld slurmd sbatch ip unshare

if ((EUID != 0)); then
    exec sudo "$0" "$@"
elif (($$ != 1)); then
    exec unshare --net --pid --mount-proc --kill-child "$0" "$@"
fi

write_configuration() {
    local host=${HOSTNAME%%.*}
    cat <<END
ClusterName=test
SlurmctldHost=$host(127.0.0.1)
SlurmctldPort=16817
SlurmdPort=16818
SlurmUser=root
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$scratch/munge.socket
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool
SlurmctldPidFile=$scratch/slurmctld.pid
SlurmdPidFile=$scratch/slurmd.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
NodeName=$host NodeAddr=127.0.0.1 CPUs=$shards RealMemory=8192
PartitionName=test Nodes=$host Default=YES State=UP
END
}

node_is_idle() {
    [[ $(sinfo --noheader --format %t 2>/dev/null) == idle ]]
}

start_slurm() {
    ip link set lo up
    ip address add 127.0.0.2/8 dev lo # with only the usual address, name look-up fails
    unset "${!SLURM_@}" "${!SBATCH_@}"
    export SLURM_CONF=$scratch/slurm.conf
    write_configuration >"$SLURM_CONF"
    if (($(slurmd -V | tr -cd '0-9.' | cut -d. -f1) >= 24)); then
        echo CgroupPlugin=disabled >cgroup.conf # a chroot has none; older Slurms lack the setting
    fi
    mkdir state spool
    (umask 077 && head -c 128 /dev/urandom >munge.key)
    munged --foreground --force --socket "$scratch/munge.socket" --key-file "$scratch/munge.key" \
        --pid-file "$scratch/munge.pid" --seed-file "$scratch/munge.seed" >munged.log 2>&1 &
    await test -S munge.socket
    slurmctld -D >slurmctld.log 2>&1 &
    slurmd -D >slurmd.log 2>&1 &
    await node_is_idle
}

submit() {
    sbatch --parsable --array="$1" "$job_script" $shards "${tournament[@]}"
}

queue_is_empty() {
    local queue
    queue=$(squeue --noheader) && [[ -z $queue ]]
}

expect_state() {
    local state
    state=$(squeue --noheader --states all --jobs "$1" --format %T)
    [[ $state == "$2" ]] || fail "task $1 is $state, not $2"
}

finish() {
    (($? == 0)) || tail -n 15 ./*.log >&2
    rm -rf "$scratch"
}

job_script=$(realpath "$1/share/desc/configs/tournament.sbatch")
enter_scratch "$1"
trap finish EXIT
start_slurm

job=$(submit "1-$shards")
await shard_has_begun 2
scancel --signal KILL "${job}_2"
await queue_is_empty
expect_state "${job}_1" COMPLETED
expect_state "${job}_2" CANCELLED
desc merge .desc/shard-*.db >early.log 2>&1
grep -q 'unfinished shards: 2 ' early.log || fail "desc merge did not name the killed shard"

job=$(submit 2)
await queue_is_empty
expect_state "${job}_2" COMPLETED
expect_merged_equals_single
echo "Slurm: $shards shards, one killed and rerun, equal a single run"
