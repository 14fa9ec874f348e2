# What the scripts here share. Sourcing it enters the project's root.
# shellcheck shell=bash
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
root=$PWD
[ -z "${JAVA_HOME:-}" ] || PATH=$JAVA_HOME/bin:$PATH

# Tools that run for seconds finish sooner without the optimising compiler and a parallel collector.
brief='-XX:TieredStopAtLevel=1 -XX:+UseSerialGC'
export MAVEN_OPTS=${MAVEN_OPTS:-$brief}
# Two builds may fetch the same library at once.
export MAVEN_ARGS=${MAVEN_ARGS:--Daether.syncContext.named.factory=file-lock -Daether.syncContext.named.nameMapper=file-gav}

# .ci/run locks this file until its build has ended.
# shellcheck disable=SC2034
building=$root/target/build.lock

say() {
  echo "${0##*/}: $*"
}

fail() {
  say "FAILED: $*" >&2
  exit 1
}

# Builds the jars and the tests, unless the script that called this one has.
build_once() {
  [ -n "${TICKBUS_BUILT:-}" ] || ./mvnw -B -q -Dquick -DskipTests package
  export TICKBUS_BUILT=1
}

# Runs Maven goals on the classes that are there. Two may run at once, so they share no scratch file.
on_built() {
  ./mvnw -B -Dquick -Dmaven.main.skip=true -Dmaven.resources.skip=true -DtempDir="surefire-$BASHPID" \
    -Djqwik.database= compile "$@"
}

# install_debian PACKAGE...
install_debian() (
  local as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  mkdir -p "$root/target"
  exec 8>"$root/target/apt.lock"
  flock 8 # two steps may come here at once, and apt-get would refuse the second
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
)

# check_steps NAME...: there must be a function step_NAME for each.
check_steps() {
  local name
  for name in "$@"; do
    declare -F "step_$name" >/dev/null ||
      fail "there is no step '$name'; choose from $(compgen -A function step_ | sed 's/^step_//' | xargs)"
  done
}

# run_step NAME: calls step_NAME, which stops at its first error, and says how it went. Call it under set +e, and never
# as a condition, which would turn that stop off.
run_step() {
  local began=$SECONDS status
  say "=== $1"
  (
    set -e
    "step_$1"
  )
  status=$?
  say "=== $1 $([ $status = 0 ] && echo passed || echo FAILED) in $((SECONDS - began)) s"
  return $status
}

# run_steps NAME...: runs each, even after one has failed. Never call it as a condition.
run_steps() {
  local name failed=()
  check_steps "$@"
  for name in "$@"; do
    set +e
    run_step "$name"
    # shellcheck disable=SC2181
    [ $? = 0 ] || failed+=("$name")
    set -e
  done
  [ ${#failed[@]} = 0 ] || fail "${failed[*]}"
}
