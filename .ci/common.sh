# What the scripts here share. Sourcing it enters the project's root.
# shellcheck shell=bash
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
[ -z "${JAVA_HOME:-}" ] || PATH=$JAVA_HOME/bin:$PATH

# Tools that run for seconds finish sooner without the optimising compiler and a parallel collector.
brief='-XX:TieredStopAtLevel=1 -XX:+UseSerialGC'

say() {
  echo "${0##*/}: $*"
}

fail() {
  say "FAILED: $*" >&2
  exit 1
}

mvnw() {
  MAVEN_OPTS=${MAVEN_OPTS:-$brief} ./mvnw -B "$@"
}

# Builds the jars and the tests, unless the script that called this one has.
build_once() {
  [ -n "${TICKBUS_BUILT:-}" ] || mvnw -q -Dquick -DskipTests package
  export TICKBUS_BUILT=1
}

# Runs Maven goals on the classes that are there. Two may run at once, so each has a scratch folder of its own.
on_built() {
  mvnw -Dquick -Dmaven.main.skip=true -Dmaven.resources.skip=true -DtempDir="surefire-$BASHPID" compile "$@"
}

# install_debian PACKAGE...
install_debian() {
  local as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

# run_steps NAME...: calls the function step_NAME for each, even after one has failed, and says how each went.
# Never call it as a condition, which would turn off the steps' stop at their first error.
run_steps() {
  local name began status failed=()
  for name in "$@"; do
    declare -F "step_$name" >/dev/null ||
      fail "there is no step '$name'; choose from $(compgen -A function step_ | sed 's/^step_//' | xargs)"
  done
  for name in "$@"; do
    say "=== $name"
    began=$SECONDS
    set +e
    (
      set -e
      "step_$name"
    )
    status=$?
    set -e
    [ $status = 0 ] || failed+=("$name")
    say "=== $name $([ $status = 0 ] && echo passed || echo FAILED) in $((SECONDS - began)) s"
  done
  [ ${#failed[@]} = 0 ] || fail "${failed[*]}"
}
