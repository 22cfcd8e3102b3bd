"""The picture of live effects in the pygame guide: `make pictures`."""

from pathlib import Path

import pygame

from fadekit.pixels import crossfade, fade, masks, multiply

HERE = Path(__file__).parent
AMOUNTS = (0.2, 0.45, 0.7)
TINTS = ((255, 190, 140), (170, 130, 190), (70, 90, 170))


def loaded(name):
    picture = pygame.image.load(HERE.parent.parent / "examples" / name)
    screen = pygame.Surface(picture.get_size(), 0, 32)
    screen.blit(picture, (0, 0))
    return screen


day, night = loaded("day.png"), loaded("night.png")
size = day.get_size()
wipe, closing, dissolve = masks.wipe(size, angle=20), 255 - masks.iris(size), masks.dissolve(size)
columns = {
    "wipe": [crossfade(day, night, amount, mask=wipe) for amount in AMOUNTS],
    "255 - iris, softness=0": [fade(day, amount, mask=closing, softness=0) for amount in AMOUNTS],
    "dissolve": [crossfade(day, night, amount, mask=dissolve) for amount in AMOUNTS],
    "multiply": [multiply(day, tint) for tint in TINTS],
}

pygame.font.init()
cell = day.get_rect().inflate(4, 4)
sheet = pygame.Surface((len(columns) * cell.width + 4, len(AMOUNTS) * cell.height + 32), 0, 32)
sheet.fill("#16171b")
for column, (label, frames) in enumerate(columns.items()):
    left = 4 + column * cell.width
    sheet.blit(pygame.font.Font(None, 28).render(label, True, "#f0f0f0"), (left + 2, 7))
    sheet.blits((frame, (left, 32 + row * cell.height)) for row, frame in enumerate(frames))
pygame.image.save(sheet, HERE / "effects.png")
