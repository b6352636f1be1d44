#!/usr/bin/env bash
# Tries slurm.sh on a private Slurm of two nodes, cancels one count, and kills a node in another.
# Run it as root from the top of the repository, after `cargo build`. It needs Debian's
# slurmctld, slurmd, slurm-client, munge, iproute2 and procps.
set -euo pipefail

# Slurm listens on every interface, so it gets a network that has only loopback.
[ "${1:-}" = --isolated ] || exec unshare --net "$0" --isolated
ip link set lo up
# Slurm resolves no address on a host that has none but 127.0.0.1.
ip address add 127.0.0.2/8 dev lo
source scripts/cluster/trial.sh

export SLURM_CONF=$scratch/slurm.conf
cat >"$SLURM_CONF" <<CONF
ClusterName=trial
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmUser=root
# A dead node is noticed, and its job started again, after seconds instead of minutes.
SlurmdTimeout=10
AuthInfo=socket=$scratch/munge.socket,cred_expire=10
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool-%n
SlurmctldPidFile=$scratch/slurmctld.pid
SlurmdPidFile=$scratch/%n.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
NodeName=node1 NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 Port=17001 CPUs=1 RealMemory=1000
NodeName=node2 NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 Port=17002 CPUs=1 RealMemory=1000
PartitionName=all Nodes=ALL Default=YES
CONF

mkdir "$scratch"/{state,spool-node1,spool-node2}
mungekey --keyfile "$scratch/munge.key"
chmod 755 "$scratch"
munged --foreground --key-file "$scratch/munge.key" --socket "$scratch/munge.socket" \
    --pid-file "$scratch/munge.pid" --seed-file "$scratch/munge.seed" 2>"$scratch/munge.log" &
daemons+=($!)
await "$scratch/munge.pid"
slurmctld -D >"$scratch/slurmctld.log" 2>&1 &
daemons+=($!)
for node in node1 node2; do
    slurmd -D -N $node >"$scratch/$node.log" 2>&1 &
    daemons+=($!)
done

TRIAL=0 QUADER=$scratch/quader scripts/cluster/slurm.sh "$scratch/cancelled" 1 ct --kernel reference
await "$scratch/cancelled/checkpoints/0"
scancel --name=quader
await "$scratch/cancelled/merge.log"
grep 'was cancelled' "$scratch/cancelled/merge.log"

QUADER=$scratch/quader scripts/cluster/slurm.sh "$scratch/run" 6 "${puzzle[@]}"
await "$scratch/frozen"
read -r shard script node <"$scratch/frozen"
read -r step < <(ps -o ppid= -p "$script")
kill -KILL "$(cat "$scratch/$node.pid")" "$step" "$script" "$shard"
await "$scratch/run/result.json"
grep resuming "$scratch/run/logs/1.log"
for node in node1 node2; do
    grep -q 'Launching batch job' "$scratch/$node.log"
done
verify "$scratch/run/result.json"
