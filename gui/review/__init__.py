"""The Review workspace and its panels."""
