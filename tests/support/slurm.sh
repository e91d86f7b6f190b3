#!/bin/bash
# Usage: unshare --net --uts --pid ... slurm.sh FOLDER
#
# Runs a one-machine Slurm cluster from FOLDER until it is killed, and makes FOLDER/ready when the
# node takes jobs. It must be the first process of namespaces of its own.
set -euo pipefail
if [ $$ != 1 ]; then
    echo "slurm.sh: run this in new namespaces, as tests/slow/slurm.bats does" >&2
    exit 2
fi

folder=$1
mkdir -p "$folder"/{state,spool}
cd "$folder"
export PATH=$PATH:/usr/sbin SLURM_CONF=$folder/slurm.conf

hostname localhost
ip link set lo up
# Slurm's name look-ups find no IPv4 address unless there is one besides 127.0.0.1.
ip address add 127.0.0.2/8 dev lo

cat >slurm.conf <<CONF
ClusterName=skulk
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket=$folder/munge.socket
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
SlurmctldLogFile=$folder/slurmctld.log
SlurmdLogFile=$folder/slurmd.log
JobCompType=jobcomp/filetxt
JobCompLoc=$folder/jobs.log
NodeName=localhost NodeAddr=127.0.0.1 CPUs=4
PartitionName=all Nodes=localhost Default=YES State=UP
PartitionName=private Nodes=localhost Hidden=YES State=UP
CONF

(umask 077 && head -c 128 /dev/urandom >munge.key)
# --force, because a test's folder is not open to all users as munged wants its socket's to be.
munged --force --key-file="$folder/munge.key" --socket="$folder/munge.socket" \
    --pid-file="$folder/munge.pid" --log-file="$folder/munge.log" --seed-file="$folder/munge.seed"
slurmctld
slurmd -N localhost

until [ "$(sinfo --noheader --format=%t)" = idle ]; do
    sleep 0.2
done
touch ready
# A shell, unlike sleep alone, collects the orphans that pass to the first process.
sleep 600 &
wait
