"""Runs a command, and prints its wall-clock seconds and peak resident bytes as JSON."""
import json
import resource
import subprocess
import sys
import time

began = time.perf_counter()
run = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
seconds = time.perf_counter() - began
# Exit 1 is a finding, such as a drift alert; a Python peer that crashes also prints a traceback.
if run.returncode not in (0, 1) or "Traceback" in run.stderr:
    sys.exit(run.stderr)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(json.dumps({"seconds": seconds, "bytes": peak}))
