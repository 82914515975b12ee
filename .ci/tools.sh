# Installs what the optional tests need, so that CI skips none. Sourced by .ci/run; needs apt and micromamba.
TOOLS="${XDG_CACHE_HOME:-$HOME/.cache}/chronosplit-ci"

conda_env() {
  local folder="$TOOLS/$1"
  shift
  if [ ! -f "$folder/.installed" ]; then
    rm -rf "$folder"
    micromamba create -q -y -p "$folder" -c conda-forge "$@"
    touch "$folder/.installed"
  fi
}

for program in chromium curl jq nginx openssl; do
  command -v "$program" >/dev/null && continue
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq -y "$program" >/dev/null
done
conda_env python python=3.12 pandas polars pyarrow scikit-learn
conda_env client python=3.14 pandas polars pyarrow scikit-learn pytest nbclient ipykernel ruff mypy pandas-stubs
conda_env client-polars python=3.11 polars pyarrow scikit-learn pytest
conda_env spark python=3.12 pyspark=4.1 pyarrow pandas openjdk=17
conda_env recipes python=3.12 dvc mlflow

export CHRONOSPLIT_REQUIRE_BROWSER=1
export CHRONOSPLIT_PYTHON="$TOOLS/python/bin/python"
export CHRONOSPLIT_CLIENT="$TOOLS/client"
export CHRONOSPLIT_CLIENT_POLARS="$TOOLS/client-polars"
export CHRONOSPLIT_SPARK="$TOOLS/spark"
export CHRONOSPLIT_RECIPES="$TOOLS/recipes"
