"""Each model's exported ONNX on one core, as a small device would run it."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from teascout.core.models.bundled import bundled_models, load_model
from teascout.core.models.onnx_files import onnx_files

RUN = """
import statistics, sys, timeit, numpy, onnxruntime
options, side = onnxruntime.SessionOptions(), int(sys.argv[2])
options.intra_op_num_threads = 1
session = onnxruntime.InferenceSession(sys.argv[1], options)
feed = {"pictures": numpy.zeros((1, side, side, 3), "uint8")}
times = timeit.repeat(lambda: session.run(None, feed), number=1, repeat=15)
peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM")).split()[1]
print(f"{statistics.median(times) * 1000:.1f} ms, {int(peak) / 1024:.0f} MB")
"""

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", default=bundled_models())
    for name in parser.parse_args().models:
        with tempfile.TemporaryDirectory() as scratch:
            (path := Path(scratch, "model.onnx")).write_bytes(onnx_files(load_model(name))[""])
            for side in "256", "640":
                quiet = os.environ | {"ORT_DISABLE_TELEMETRY": "1"}
                figures = subprocess.check_output(
                    [sys.executable, "-c", RUN, path, side], env=quiet
                )
                print(f"{name} at {side} px: {figures.decode().strip()}")
