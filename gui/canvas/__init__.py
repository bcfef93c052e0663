"""The photo view with its boxes, tools and heatmap."""
