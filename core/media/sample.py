"""Pictures of tea leaves drawn by code, for someone with no photos. Each says that it is drawn."""

from pathlib import Path
from typing import cast

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from teascout.core.boxes import Floats
from teascout.core.media.drawing import save_picture

WIDTH, HEIGHT = 1120, 840
CAPTION = "Drawn sample, not a photo"
BITES, MITES = "bites", "mites"
_GREENS = {BITES: (128, 168, 62), MITES: (118, 140, 40), None: (58, 108, 48)}
# For each leaf: its damage, where its middle is, its length, and its angle in degrees.
_SCENES = {
    "three leaves": [
        (BITES, 250, 430, 470, 100),
        (BITES, 590, 400, 540, 84),
        (BITES, 900, 470, 400, 70),
    ],
    "bitten leaf": [(BITES, 560, 420, 560, 65)],
    "two leaves": [(BITES, 380, 420, 600, 95), (BITES, 780, 440, 520, 78)],
    "bronzed leaf": [(MITES, 540, 420, 600, 98)],
    "mixed shoot": [(BITES, 360, 400, 500, 110), (MITES, 780, 430, 540, 80)],
}


def write_sample(folder: Path) -> Path:
    """Draw the pictures that are missing, leaving any labels that were made on them."""
    for seed, (name, leaves) in enumerate(_SCENES.items()):
        if (path := folder / f"drawn {seed + 1} {name}.jpg").exists():
            continue
        rng = np.random.default_rng(seed)
        canvas = _foliage(rng)
        for damage, x, y, length, angle in leaves:
            _paint_leaf(canvas, rng, damage, (x, y), length, angle)
        image = Image.fromarray(canvas.clip(0, 255).astype(np.uint8))
        font = ImageFont.load_default(24)
        ImageDraw.Draw(image).text(
            (18, HEIGHT - 42), CAPTION, "white", font, stroke_width=2, stroke_fill="black"
        )
        save_picture(image, path)
    return folder


def _foliage(rng: np.random.Generator) -> Floats:
    small = np.full((HEIGHT // 4, WIDTH // 4, 3), (14, 28, 14), np.float32)
    for depth in np.linspace(0.35, 1, 70):
        middle = rng.uniform(0, WIDTH / 4), rng.uniform(0, HEIGHT / 4)
        _paint_leaf(small, rng, None, middle, rng.uniform(50, 100), rng.uniform(0, 360), depth)
    return cast(Floats, cv2.resize(cv2.GaussianBlur(small, (0, 0), 2.2), (WIDTH, HEIGHT)))


def _paint_leaf(
    canvas: Floats,
    rng: np.random.Generator,
    damage: str | None,
    middle: tuple[float, float],
    length: float,
    angle: float,
    light: float = 1,
) -> None:
    shape = round(length * 0.46), round(length)
    across, along = np.mgrid[-1 : 1 : shape[0] * 1j, 0 : 1 : shape[1] * 1j].astype(np.float32)
    across = across + 0.08 * np.sin(along * 5 + rng.uniform(0, 6))
    edge = 0.88 * np.sin(np.pi * along**0.9).clip(0) ** 0.85 * (1 - 0.04 * (along * 34 % 1))
    cover = ((edge - abs(across)) * shape[0] / 2).clip(0, 1)
    ribs = np.cos((along - 0.2 * abs(across) ** 0.8) * 56)
    shade = (
        1
        + 0.16 * np.tanh(across * 9) * (1 - abs(across))
        - 0.05 * ribs
        + 0.06 * _noise(rng, shape, 40)
    )
    colour = (light * (shade + 0.02 * _noise(rng, shape, 3)))[..., None] * np.array(_GREENS[damage])

    def stain(amount: Floats, rgb: tuple[int, int, int]) -> None:
        colour[:] += amount.clip(0, 1)[..., None] * (np.array(rgb) * light - colour)

    stain((ribs - 0.96) * 7, (170, 196, 120))
    stain(0.8 - abs(across) * 26 / (1.25 - along), (182, 204, 128))
    if damage == BITES:
        punctures = _noise(rng, shape, 11) + 0.4 * _noise(rng, shape, 60)
        stain((punctures - 0.7) * 0.9, (176, 170, 76))
        stain((punctures - 1.1) * 4, (70, 44, 24))
    elif damage == MITES:
        stain(0.8 - abs(across) * 0.8 + 0.12 * _noise(rng, shape, 30), (150, 84, 46))
        stain((_noise(rng, shape, 3) - 1.7) * 0.8, (222, 196, 160))
    turn = cv2.getRotationMatrix2D((shape[1] / 2, shape[0] / 2), angle, 1)
    turn[:, 2] += np.subtract(middle, (shape[1] / 2, shape[0] / 2))
    placed = cv2.warpAffine(
        np.dstack([colour, cover]).astype(np.float32), turn, canvas.shape[1::-1]
    )
    canvas += placed[..., 3:] * (placed[..., :3] - canvas)


def _noise(rng: np.random.Generator, shape: tuple[int, int], grain: int) -> Floats:
    coarse = rng.standard_normal((shape[0] // grain + 2, shape[1] // grain + 2), np.float32)
    return cast(Floats, cv2.resize(coarse, shape[::-1], interpolation=cv2.INTER_CUBIC))
