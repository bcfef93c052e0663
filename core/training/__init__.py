"""Training: splits, augmentation, losses and the loop."""
