#!/bin/sh
# Stands in for node. The calls numbered in $KILL_AT first kill the Spark executor that they descend from.
call=1
until mkdir "$CALLS/$call" 2>/dev/null; do call=$((call + 1)); done
case " $KILL_AT " in *" $call "*)
  ancestor=$PPID
  while [ "$ancestor" -gt 1 ] && ! grep -q CoarseGrainedExecutorBackend "/proc/$ancestor/cmdline"; do
    ancestor=$(awk '/^PPid/ { print $2 }' "/proc/$ancestor/status")
  done
  [ "$ancestor" -gt 1 ] && kill -9 "$ancestor" && touch "$CALLS/killed-$call"
  ;;
esac
exec node "$@"
