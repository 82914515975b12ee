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
"$client/mypy" --config-file apps/python/mypy.ini --cache-dir "$work/mypy" \
  apps/python/src/chronosplit apps/python/test/typed_usage.py bench/python_overhead.py
"$client/mypy" --cache-dir "$work/mypy" --ignore-missing-imports examples/python

tests="$PWD/apps/python/test"
cd "$work"
PATH="$work/polars/bin:$PATH" python -m pytest -q -p no:cacheprovider "$tests/without_pandas.py"
PATH="$work/client/bin:$PATH" python -m pytest -q -p no:cacheprovider "$tests" "$@"
