#!/bin/sh
# The long check: many games with debug assertions on, then games on a very short clock.
# It fails if any game is lost by a crash, a hang, a flood, an illegal answer or on time.
#
#   tests/soak.sh [GAMES [TIMED_GAMES]]     10000 and 300 by default
#
# Run it on an idle machine. NODES sets the node limit, TIME_MARGIN the milliseconds that a clock may
# be overrun, and PROFILE the Cargo profile that the timed games are played with.
set -eu
cd "$(dirname "$0")/.."

games=${1:-10000}
timed_games=${2:-300}
profile=${PROFILE:-release}
target=${CARGO_TARGET_DIR:-target}

settings='battle
battle --wagers attacker-first
battle --failed-attack retreats --draw-clock 40
battle --battle-goal king --draw-clock 300
battle --wagers attacker-first --failed-attack retreats --battle-goal king
battle --draw-clock 1000 --adjudicate
chance
chance --draw-clock 0
chance --draw-clock 12
trickster
trickster --open-hands
trickster --failed-attack retreats --draw-clock 40
trickster --ceilings 2,5,7,8,12,10
trickster --ceilings 1,1,1,1,1,12 --open-hands --failed-attack retreats
trickster --warbands all
trickster --warbands pitchfork,barbican,wild-hunt --open-hands --draw-clock 40
trickster --sheets tests/frozen/sheets --warbands all --each warband=random army=random
trickster --sheets tests/sheets --warbands marsh --ceilings 12,1,1,1,1,1 --failed-attack retreats --dice independent
chess'

records=$(mktemp -d)
echo "The records are kept in $records until all is well."
number=0

# play BINARY GAMES FLAGS...: one match of a binary against itself, which no fault may decide.
play() {
    binary=$1 count=$2
    shift 2
    [ "$count" -gt 0 ] || return 0
    number=$((number + 1))
    echo "$count games: $*"
    "$binary" match "$@" --games "$count" --out "$records/$number.jsonl" \
        --engine "cmd=$binary" name=first "stderr=$records/stderr" \
        --engine "cmd=$binary" name=second "stderr=$records/stderr" \
        >"$records/$number.log" 2>&1 </dev/null || fail
    if grep -Eq '"reason":"(crash|hang|flood|illegal|time)"' "$records/$number.jsonl"; then fail; fi
    # A helper thread may panic without ending the engine.
    if [ -s "$records/stderr" ]; then fail; fi
    "$binary" report "$records/$number.jsonl" | grep Endings || fail
}

fail() {
    cat "$records/$number.log" "$records/stderr" >&2 || true
    echo "FAILED: see $records/$number.jsonl" >&2
    exit 1
}

# The dev profile has debug assertions and overflow checks, and optimises the engine.
cargo build --locked -p astragal
cp "$target/debug/astragal" "$records/checked"
kinds=$(echo "$settings" | wc -l)
while read -r setting; do
    # shellcheck disable=SC2086 # A setting is several words.
    play "$records/checked" $(((games + kinds - 1) / kinds)) --variant $setting \
        --nodes "${NODES:-200}" --each option.Threads=2 option.Hash=1
done <<END
$settings
END

cargo build --locked -p astragal --profile "$profile"
cp "$target/$(echo "$profile" | sed 's/^dev$/debug/')/astragal" "$records/timed"
for setting in battle chance trickster 'trickster --warbands all' chess; do
    # shellcheck disable=SC2086 # A setting is several words.
    play "$records/timed" $(((timed_games + 4) / 5)) --variant $setting \
        --tc 1+0.01 --timemargin "${TIME_MARGIN:-0}"
done

rm -r "$records"
echo "The soak passed."
