"""The choices that a heatmap offers. The first of each is the default."""

# The trunk's three maps together, one of them, or the three that enter the heads.
LAYERS = ("trunk", "fine", "middle", "coarse", "neck")
COLOUR_MAPS = ("inferno", "viridis", "turbo")
DEFAULT_OPACITY = 0.65
