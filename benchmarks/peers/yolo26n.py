"""Runs in Ultralytics' own environment: `export SIZE`, or `detect SIZE FOLDER`."""

import sys

from ultralytics import YOLO

task, size = sys.argv[1], int(sys.argv[2])
if task == "export":
    YOLO("yolo26n.yaml").export(format="onnx", imgsz=size)
else:
    model = YOLO("yolo26n.onnx", task="detect")
    results = model.predict(sys.argv[3], imgsz=size, stream=True, verbose=False, device="cpu")
    print(sum(len(result.boxes) for result in results))
