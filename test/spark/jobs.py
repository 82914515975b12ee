"""Runs the jobs listed in a JSON file in one Spark session, and writes each one's refusal, or null."""
import json
import sys
from pathlib import Path

import chronosplit_spark
from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()
refusals = []
for job in json.loads(Path(sys.argv[1]).read_text()):
    run = getattr(chronosplit_spark, job.pop("command"))
    read = spark.read.parquet if job.pop("sparkReader", False) else chronosplit_spark.read
    try:
        if "blocks" in job:
            job["blocks"] = read(job["blocks"])
        run(read(job.pop("input")), **job)
        refusals.append(None)
    except chronosplit_spark.InputError as error:
        refusals.append(f"{error.code}: {error}")
Path(sys.argv[2]).write_text(json.dumps(refusals))
