"""Grad-CAM heatmaps."""
