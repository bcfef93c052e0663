"""Data that ships with TeaScout: models and the species catalogue."""
