"""A folder of photos with its labels, proposals and review state."""
