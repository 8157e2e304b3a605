#!/bin/bash
# Usage: parallel.sh BUILD. Runs the GNU parallel command of docs/cluster.md, and kills one job.
set -euo pipefail
source tests/cluster/common.sh
need parallel
enter_scratch "$1"
export PARALLEL_HOME=$scratch

spread() {
    seq $shards | timeout 120 parallel -q --joblog jobs.log --resume-failed \
        "$@" run "${tournament[@]}" --shard "{}/$shards" -j 1 >>parallel.log 2>&1
}

# The same as `desc`, but it leaves word of which process plays which shard.
cat >traced-desc <<'END'
#!/bin/sh
echo $$ >"job-$PARALLEL_SEQ.pid"
exec desc "$@"
END
chmod +x traced-desc

spread ./traced-desc &
await shard_has_begun 2
kill -KILL "$(<job-2.pid)"
if wait $!; then
    fail "the killed job went unnoticed"
fi

rm job-*.pid
spread ./traced-desc || fail "$(<parallel.log)"
[[ $(echo job-*.pid) == job-2.pid ]] || fail "not just the killed job was run again"
expect_merged_equals_single
echo "GNU parallel: $shards shards, one killed and rerun, equal a single run"
