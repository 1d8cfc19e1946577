# shellcheck shell=bash
# What the benchmarks share. Each takes the runner's path, by default this checkout's.
set -euo pipefail
export LC_ALL=C

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
runner=${1:-$root/build/bin/runner}
[[ -x $runner ]] || { echo "$runner is not built: run ./course --version first" >&2 && exit 2; }
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Runs a command quietly, and appends its seconds to the named series.
timed() {
  local series=$1 start=$EPOCHREALTIME
  shift
  "$@" >"$work/output" 2>&1 || { cat "$work/output" >&2 && exit 1; }
  awk -v a="$start" -v b="$EPOCHREALTIME" 'BEGIN { print b - a }' >>"$work/$series"
}

median() { sort -g "$work/$1" | awk '{ v[NR] = $1 } END { print (v[int((NR + 1) / 2)] + v[int(NR / 2) + 1]) / 2 }'; }

ratio() { awk -v a="$1" -v b="$2" 'BEGIN { printf "%.2f", a / b }'; }

# The most memory that any one process of the command held, in MB. Needs GNU time.
peak_megabytes() {
  env time -f %M -o "$work/peak" "$@" >/dev/null
  echo $(($(<"$work/peak") * 1024 / 1000000))
}

# A copy of lesson 4's solution that differs from every earlier one, as after an edit.
edit() {
  cat "$root/solutions/lesson4/pipeline.cu" >"$work/pipeline.cu"
  echo "int edited_$RANDOM$RANDOM;" >>"$work/pipeline.cu"
}

check() { "$runner" check lesson4 --file "$work/pipeline.cu" "$@"; }
