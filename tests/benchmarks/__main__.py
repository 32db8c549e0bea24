"""Print a Markdown table of our speed beside each peer's.

Every bench_*.py module here has a `cases()` generator.
"""

import argparse
import gc
import importlib
import time
from pathlib import Path

import matplotlib.pyplot as plt

from . import latencies
from .timing import measure

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("topic", nargs="?", default="", help="part of a module's name")
parser.add_argument("--only", default="", help="part of a case's name and size")
parser.add_argument("--cpu", action="store_true", help="CPU time, for a busy machine")
options = parser.parse_args()

clock = time.process_time if options.cpu else time.perf_counter
plt.switch_backend("agg")
print("| Work | Size | Peer | Ours (ms) | Peer (ms) | Ratio | Target | Remark |")
print("| --- | --- | --- | --: | --: | --: | --: | --- |")
for path in sorted(Path(__file__).parent.glob("bench_*.py")):
    if options.topic not in path.stem:
        continue
    module = importlib.import_module(f".{path.stem}", __package__)
    gc.freeze()  # Collecting between rounds then skips the imported libraries.
    for case in module.cases():
        if options.only not in f"{case.work} {case.size}":
            continue
        ours, peer, remark = measure(case, clock)
        missed = " **missed**" if peer / ours < case.target else ""
        print(
            f"| {case.work} | {case.size} | {case.peer_name} | {ours * 1e3:,.1f} "
            f"| {peer * 1e3:,.1f} | {peer / ours:.2f}× | {case.target:.2g}×{missed} "
            f"| {remark} |",
            flush=True,
        )
if options.topic in "latencies":
    latencies.report(clock)
