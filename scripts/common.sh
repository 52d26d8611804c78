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
  while read -r group name _; do
    if [[ -n $name && " $* " == *" $group "* ]]; then echo "$name"; fi
  done <"$root/scripts/packages.txt"
}

give_up() {
  say "$1"
  say "conda-forge has all that the build needs but pcg-cpp. With micromamba, and no root:"
  cat >&2 <<STEPS

micromamba create -y -p ~/ttt-tools --override-channels -c conda-forge $(packages_of forge | xargs)
git clone --depth 1 https://github.com/imneme/pcg-cpp ~/ttt-tools/pcg-cpp
cp ~/ttt-tools/pcg-cpp/include/*.hpp ~/ttt-tools/include/
export PATH=~/ttt-tools/bin:\$PATH CMAKE_PREFIX_PATH=~/ttt-tools CXX=clang++
$(printf %q "$root/scripts/run") --version

STEPS
  exit 1
}

is_installed() {
  dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null | grep -x installed >/dev/null
}

# Gives up if a package is older than its least version, or apt would install such a one.
# With CMAKE_PREFIX_PATH there may be a newer one elsewhere, which is for CMake to find out.
check_versions() {
  [[ -z ${CMAKE_PREFIX_PATH:-} ]] || return 0
  local group name least version old=''
  while read -r group name least; do
    [[ $group == run && -n $least ]] || continue
    if is_installed "$name"; then
      version=$(dpkg-query -W -f '${Version}\n' "$name" | head -n 1)
    else
      version=$(LC_ALL=C apt-cache policy "$name" | sed -n 's/^ *Candidate: \([0-9]\)/\1/p')
    fi
    if [[ -n $version ]] && dpkg --compare-versions "${version#*:}" lt "$least"; then
      old+="$name is $version here, and $least is needed; "
    fi
  done <"$root/scripts/packages.txt"
  [[ -z $old ]] || give_up "${old}nothing has been installed"
}

# Installs what is missing of some groups. If it cannot, the build may still find its libraries
# elsewhere, so that is no error yet. A conda-forge environment needs nothing of apt.
install_packages() {
  command -v apt-get >/dev/null || return 0
  [[ $* != run || ! -d ${CMAKE_PREFIX_PATH:-/absent}/conda-meta ]] || return 0
  local name missing=() as_root=()
  for name in $(packages_of "$@"); do
    is_installed "$name" || missing+=("$name")
  done
  ((${#missing[@]})) || return 0

  say "these packages are missing, and will be installed: ${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300)
  "${apt[@]}" update >&2 </dev/null || true
  check_versions
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2 </dev/null ||
    say "that failed; as root, run: apt-get install ${missing[*]}"
}

# Configures a preset. If that fails, names the packages of the groups.
configure() {
  local preset=$1 groups=$2 folder=$root/build/$1
  shift 2
  # A try that failed would hold on to its compiler and its libraries.
  [[ -e $folder/cmake_install.cmake ]] || rm -f "$folder/CMakeCache.txt"
  cmake -S "$root" --preset "$preset" "$@" >&2 && return
  # shellcheck disable=SC2086 # One word for each group.
  give_up "the build needs these, by their Debian names: $(packages_of $groups | xargs)"
}

# The compiler can be silent for a minute, so this says that it is still at work.
build() {
  local folder=$1 line
  shift
  cmake --build "$folder" --parallel "$jobs" "$@" 2>&1 | while true; do
    if IFS= read -r -t 5 line; then
      printf '%s\n' "$line"
    elif (($? > 128)); then
      printf '%s' "$line"
      say "compiling, for $SECONDS s now"
    else
      break
    fi
  done >&2
}

# Checks that the ttt-par that these words start prints the known reports, statistics included.
check_known_bytes() {
  local data=$root/tests/data
  "$@" "$root/ttt1.txt" | cmp - "$data/ttt1.pcg.txt"
  "$@" "$root/ttt1.txt" --rng lab | cmp - "$data/ttt1.lab.txt"
  "$@" "$data/v1/jobs.csv" --stats --format json | cmp - "$data/statistics.json"
  "$@" "$data/v2/jobs.csv" | cmp - "$data/v2/report.txt"
  "$@" "$data/v3/jobs.csv" | cmp - "$data/v3/report.txt"
  say "the known bytes match"
}
