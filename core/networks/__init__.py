"""The torch networks and their ONNX graphs."""
