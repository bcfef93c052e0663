"""The full-screen view for showing a room what models look at."""
