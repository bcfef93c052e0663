"""The Train workspace and its panels."""
