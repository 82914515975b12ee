"""Policy v1 as a plain PySpark window query: the peer for the Spark job's `split`.

usage: spark-submit split_pyspark.py WINDOWS OUT_DIR --label COLUMN --critical COLUMN
"""
import argparse
import hashlib

from pyspark.sql import SparkSession, Window
from pyspark.sql import functions as F

WINDOW_US, MIN_SESSION_US = 60_000_000, 180_000_000

parser = argparse.ArgumentParser()
parser.add_argument("windows")
parser.add_argument("out")
parser.add_argument("--label", required=True)
parser.add_argument("--critical", required=True)
args = parser.parse_args()

source = SparkSession.builder.getOrCreate().read.parquet(args.windows)
t, reason = F.unix_micros("bucket_start_ts"), F.col("reason")
of_user, of_session = Window.partitionBy("user_id"), Window.partitionBy("user_id", "session_id")
span = F.max(t).over(of_session) - F.min(t).over(of_session) + WINDOW_US
# Parted by user first, so that one shuffle serves every window.
rows = source.repartition("user_id").withColumn(
    "reason",
    F.when(F.col(args.label).isNull(), "unlabeled")
    .when(F.col("rejected"), "rejected")
    .when(F.col(args.critical).isNull() | F.isnan(args.critical), "missing_critical")
    .when(span < MIN_SESSION_US, "short_session"),
)

eligible = reason.isNull()
users = [row.user_id for row in rows.where(eligible).select("user_id").distinct().collect()]
users.sort(key=lambda user: hashlib.sha256(f"42:{user}".encode()).digest())
n = len(users)
held = users[: 0 if n < 5 else min(max((n * 15 + 50) // 100, -(-n // 10)), n // 5)]

so_far = of_user.orderBy(t).rowsBetween(Window.unboundedPreceding, Window.currentRow)
rows = rows.withColumns({"rank": F.count_if(eligible).over(so_far), "total": F.count_if(eligible).over(of_user)})
time_at = lambda percent: F.min(F.when(F.col("rank") > F.floor(F.col("total") * percent / 100), t)).over(of_user)
rows = rows.withColumns({"first": time_at(0), "cut1": time_at(70), "cut2": time_at(85)})
unseen = F.col("user_id").isin(held) | ~F.coalesce(F.col("first") < F.col("cut1"), F.lit(False))
split = (
    F.when(reason == "unlabeled", "excluded")
    .when(unseen | (t >= F.col("cut2")), "test")
    .when(t >= F.col("cut1"), "validation")
    .when(eligible, "train")
    .otherwise("excluded")
)
rows = rows.select(*source.columns, reason, unseen.alias("unseen"), split.alias("split"))
rows.write.partitionBy("split").parquet(f"{args.out}/rows")
