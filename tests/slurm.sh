#!/usr/bin/env bash
# Plays a tournament as four shards on a real two-node Slurm, kills the last task, and compares the digest with a local run.
# It needs root, and Debian's slurmctld, slurmd, slurm-client and munge. The daemons listen on loopback only.
set -euo pipefail

# Slurm binds to whatever the host's name resolves to.
if [[ $(getent hosts "$(hostname)") != 127.0.0.1* ]]; then
    echo "error: this host's name must resolve to 127.0.0.1" >&2
    exit 1
fi

root=$(cd "$(dirname "$0")/.." && pwd)
export ARENA=$root/target/release/arena
work=$(mktemp -d)
export SLURM_CONF=$work/slurm.conf ARENA_CACHE=$work/cache
cd "$work"
chmod 755 .

stop() {
    scancel --name=arena 2>/dev/null || true
    mapfile -t daemons < <(awk 1 ./*.pid 2>/dev/null)
    kill "${daemons[@]}" 2>/dev/null || true
    # They save their state as they end, which would refill the folder.
    for daemon in "${daemons[@]}"; do
        timeout 10 tail --pid="$daemon" --sleep-interval=0.1 --follow /dev/null || true
    done
    rm -rf "$work"
}
trap stop EXIT

mkdir state n1 n2
mungekey --create --keyfile="$work/key"
cat >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmctldPort=16817
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$work/munge.sock,cred_expire=10
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_Core
ReturnToService=2
MailProg=/bin/true
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/%n
SlurmctldPidFile=$work/controller.pid
SlurmdPidFile=$work/%n.pid
SlurmctldLogFile=$work/controller.log
SlurmdLogFile=$work/%n.log
NodeName=n1 NodeHostname=localhost NodeAddr=127.0.0.1 Port=16821 CPUs=1
NodeName=n2 NodeHostname=localhost NodeAddr=127.0.0.1 Port=16822 CPUs=1
PartitionName=all Nodes=n1,n2 Default=YES State=UP
CONF
munged --socket="$work/munge.sock" --key-file="$work/key" --pid-file="$work/munge.pid" \
    --log-file="$work/munge.log" --seed-file="$work/munge.seed"
slurmctld
slurmd -N n1
slurmd -N n2

# Notes which process plays shard 3, so that the test can kill just that one.
cat >arena <<WRAPPER
#!/bin/sh
[ "\${SLURM_ARRAY_TASK_ID:-}" = 3 ] && echo \$\$ >"$work/victim"
[ "\$1" = run ] && echo "\$SLURM_ARRAY_TASK_ID \$SLURM_CPUS_PER_TASK" >>"$work/starts"
exec "$ARENA" "\$@"
WRAPPER
chmod +x arena

"$ARENA" init >/dev/null
options=(--set matches=1600)
ARENA=$work/arena timeout 600 "$root/scripts/slurm-run.sh" tournament.toml 4 cluster --jobs 1 "${options[@]}" >standings &
runner=$!

until "$ARENA" standings cluster.shards/3 --json 2>/dev/null | grep -q '"matches":[1-9]'; do
    kill -0 "$runner"
    sleep 0.1
done
kill -KILL "$(cat victim)"
wait "$runner"

grep 'of them already played' cluster.shards/3.log
# Only the killed task was started again, and each was given the cores that were asked for.
sort starts | diff - <(printf '%s 1\n' 0 1 2 3 3)
"$ARENA" run --seed-file cluster.shards/seed --out local "${options[@]}" | diff - standings
grep '^digest' standings
echo "slurm: 1 passed, 0 failed"
