#!/bin/bash
# Loads a contest's standings page over loopback while its ladder plays flat out, and prints a line for each minute.
#
#   benches/serve.sh [MINUTES] [ENTRIES] [REQUESTS_A_SECOND]
#
# Needs Linux, curl, hey and a release build; ARENA names another binary. It exits 1 if any minute misses the rate, has
# a failed request or a p99 of 50 ms, or if memory grows by a tenth from the second minute to the last.
set -euo pipefail
minutes=${1:-10} entries=${2:-200} rate=${3:-1000}
root=$(cd "$(dirname "$0")/.." && pwd)
arena=$(realpath "${ARENA:-$root/target/release/arena}")
command -v hey >/dev/null || { echo "error: this needs hey, the load generator; Debian packages it" >&2; exit 2; }

cd "$(mktemp -d)"
export ARENA_CACHE=$PWD/cache
cat >contest.toml <<TOML
game = "paint"
seats = 6
rules.rounds = 200
[contest]
ladder = { rest = "0s", history = 5000, replays = "32MiB" }
limits = { requests_per_minute = 100000000, signups_per_hour = 10000, entries = $entries }
TOML
"$arena" serve contest.toml --listen 127.0.0.1:0 --out contest --json >facts 2>log &
server=$!
trap 'kill $server; wait $server; rm -rf "$PWD"' EXIT
for _ in $(seq 600); do [ -s facts ] || sleep 0.1; done

field() { grep -o "\"$1\":\"\?[^\",]*" | sed -n '1s/^[^:]*:"\?//p'; }
url=$(field url <facts)
api() { curl --silent --show-error --fail-with-body --noproxy '*' --max-time 600 "$url/api$1" "${@:2}"; }

echo "entering $entries bots" >&2
kinds=(random greedy hunter learner)
for ((entry = 0; entry < entries; entry++)); do
    ((entry % 3)) || token=$(api /people --data "name=person-$entry" | field token)
    # A custom section makes each module a different one.
    { cat "$root/example-bots/paint/${kinds[entry % 4]}/bot.wasm"; printf '\0\6\5%05d' $entry; } >bot.wasm
    api /bots --header "Authorization: Bearer $token" --form "name=bot-$entry" --form file=@bot.wasm >/dev/null
done
echo "the page is $(curl --silent --noproxy '*' "$url/" | wc -c) bytes" >&2

cpu_ticks() { awk '{ print $14 + $15 }' /proc/$server/stat; }
mebibytes() { for id; do cat "/proc/$id/status"; done | awk '/^RssAnon/ { sum += $2 } END { print sum / 1024 }'; }
last_match() { api /matches | field number; }

echo "minute requests/s failed p50-ms p99-ms server-cpu-us/request matches server-MiB workers-MiB descriptors disk-MiB load"
for ((minute = 1; minute <= minutes; minute++)); do
    ticks=$(cpu_ticks) first=$(last_match)
    # A client that is answered late skips a turn, so a twentieth more is offered.
    hey -z 60s -c 50 -q "$(awk "BEGIN { print $rate * 1.05 / 50 }")" "$url/" >summary
    awk -v minute=$minute -v micros=$((($(cpu_ticks) - ticks) * 1000000 / $(getconf CLK_TCK))) '
        /Total:/ { seconds = $2 } /50% in/ { p50 = $3 } /99% in/ { p99 = $3 } /Error distribution/ { errors = 1 }
        /^ *\[/ { if ($1 == "[200]" && !errors) good = $2; else failed += errors ? substr($1, 2) : $2 }
        END { printf "%d %.0f %d %.1f %.1f %.0f ", minute, good / seconds, failed, p50 * 1000, p99 * 1000, micros / good }
    ' summary
    # shellcheck disable=SC2046 # one argument for each worker
    printf '%d %.1f %.1f %d %d %s\n' $(($(last_match) - first)) "$(mebibytes $server)" \
        "$(mebibytes $(cat /proc/$server/task/*/children))" "$(find /proc/$server/fd -mindepth 1 | wc -l)" \
        "$(du -sm contest | cut -f1)" "$(cut -d' ' -f1 /proc/loadavg)"
done | tee figures

awk -v rate="$rate" '
    $2 < rate || $3 > 0 || $5 >= 50 { print "minute " $1 " missed the target"; missed = 1 }
    NR <= 2 { warm = $8 + $9 } { last = $8 + $9 }
    END { if (last > 1.1 * warm) { print "memory grew from " warm " to " last " MiB"; missed = 1 }; exit missed }
' figures
