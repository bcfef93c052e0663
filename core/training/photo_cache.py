"""Decoded training photos, kept in memory as far as a budget allows."""

from pathlib import Path

from teascout.core.inference.pictures import resize
from teascout.core.media.photos import Photo, read_photo

CACHE_BYTES = 2_000_000_000


class PhotoCache:
    def __init__(self, long_side: int) -> None:
        self._long_side = long_side
        self._photos: dict[Path, Photo] = {}
        self._bytes = 0

    def __contains__(self, path: Path) -> bool:
        return path in self._photos

    def read(self, path: Path) -> Photo:
        if path in self._photos:
            return self._photos[path]
        photo = read_photo(path, self._long_side)
        height, width = photo.pixels.shape[:2]
        if (share := self._long_side / max(height, width)) < 1:
            size = max(1, round(width * share)), max(1, round(height * share))
            photo = photo._replace(pixels=resize(photo.pixels, *size))
        # Photos are drawn at random, so evicting one for another would gain nothing.
        if self._bytes < CACHE_BYTES:
            self._photos[path] = photo
            self._bytes += photo.pixels.nbytes
        return photo
