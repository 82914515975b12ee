"""Checks row for row that two assignments.parquet files, chronosplit's and split_polars.py's, agree.

usage: agree_split.py OURS_DIR PEER_DIR
"""
import sys

import polars as pl

ours, peer = (pl.read_parquet(f"{folder}/assignments.parquet") for folder in sys.argv[1:3])
ours = ours.with_columns(t=pl.col("start").dt.epoch("us"))
# The peer keeps a label on windows that have no truth.
has_truth = ~pl.col("reason").cast(pl.String).is_in(["multiple_blocks", "partial_block", "unlabeled"]).fill_null(False)
peer = peer.with_columns(label=pl.when(has_truth).then("label"))
for name in ("row_id", "user", "t", "label", "split", "reason", "unseen"):
    differing = ours[name].cast(pl.String).ne_missing(peer[name].cast(pl.String)).sum()
    if differing:
        sys.exit(f"{name} differs in {differing} rows")
print(f"all {len(ours):,} rows agree")
