#!/usr/bin/env bash
# Lints the Python, then installs the wheel outside the checkout and tests it there.
# The two variables name environments like those in .ci/tools.sh. Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/../../.."
client="${CHRONOSPLIT_CLIENT:?}/bin"
without_pandas="${CHRONOSPLIT_CLIENT_POLARS:?}/bin"
work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT

"$client/ruff" check --no-cache
"$client/ruff" format --no-cache --check apps/python

npm run -s pack:python
export OMP_NUM_THREADS=1 PYTHONDONTWRITEBYTECODE=1
install() {
  "$1/python" -m venv --system-site-packages --without-pip "$2"
  "$2/bin/python" -m pip install -q --no-index dist/chronosplit-*.whl
}
install "$client" "$work/client"
install "$without_pandas" "$work/polars"

tests="$PWD/apps/python/test"
run_tests() {
  (cd "$work" && PATH="$work/$1/bin:$PATH" python -m pytest -q -p no:cacheprovider --basetemp "$1-files" "${@:2}")
}
# On a second core.
(
  "$client/mypy" --config-file apps/python/mypy.ini --cache-dir "$work/mypy" \
    apps/python/src/chronosplit "$tests/typed_usage.py" bench/python_*.py
  "$client/mypy" --cache-dir "$work/mypy" --ignore-missing-imports examples/python
  run_tests polars "$tests/without_pandas.py"
) &
status=0
run_tests client "$tests" "$@" || status=$?
wait $!
exit $status
