"""Label formats, and working out how a folder is laid out."""
