"""From photos to detections, without torch."""
