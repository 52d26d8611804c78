# shellcheck shell=bash
# What the scripts share. Nothing here writes to standard output unless it says so.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)
jobs=$(($(nproc) < 16 ? $(nproc) : 16))

# What scripts/test builds. The Python is the one for which apt installs its packages.
# shellcheck disable=SC2034
all_parts=(-DTTT_TESTS=ON -DTTT_MPI=ON -DTTT_BENCHMARKS=ON -DTTT_PYTHON=ON -DPython_EXECUTABLE=/usr/bin/python3)

say() { echo "ttt-par: $*" >&2; }

# Prints the packages of some groups, one on each line.
packages_of() {
  local group name
  while read -r group name; do
    if [[ -n $name && " $* " == *" $group "* ]]; then echo "$name"; fi
  done <"$root/scripts/packages.txt"
}

# Installs what is missing of some groups. If it cannot, the build may still find its libraries
# elsewhere, so that is no error yet.
install_packages() {
  command -v apt-get >/dev/null || return 0
  local name missing=() as_root=()
  for name in $(packages_of "$@"); do
    dpkg-query -W -f '${db:Status-Status}\n' "$name" 2>/dev/null | grep -x installed >/dev/null ||
      missing+=("$name")
  done
  ((${#missing[@]})) || return 0

  say "installing the missing packages: ${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300)
  "${apt[@]}" update >&2 </dev/null || true
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2 </dev/null ||
    say "that failed; as root, run: apt-get install ${missing[*]}"
}

# Configures a preset. If that fails, names the packages of the groups.
configure() {
  local preset=$1 groups=$2
  shift 2
  cmake -S "$root" --preset "$preset" "$@" >&2 && return
  # shellcheck disable=SC2086 # One word for each group.
  say "the build needs these, by their Debian names: $(packages_of $groups | xargs)"
  say "docs/install.md has the way without apt or root"
  exit 1
}

build() {
  local folder=$1
  shift
  cmake --build "$folder" --parallel "$jobs" "$@" >&2
}

# Checks that the ttt-par that these words start prints the known reports, statistics included.
check_known_bytes() {
  local data=$root/tests/data
  "$@" "$root/ttt1.txt" | cmp - "$data/ttt1.pcg.txt"
  "$@" "$root/ttt1.txt" --rng lab | cmp - "$data/ttt1.lab.txt"
  "$@" "$data/v1/jobs.csv" --stats --format json | cmp - "$data/statistics.json"
  say "the known bytes match"
}
