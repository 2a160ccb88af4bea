"""Telling a clip in which something moves from a still picture that was saved as a clip."""

import numpy as np

from otica_lib.arguments import Array

FAINT, STRONG = 10 / 255, 30 / 255
"""Changes of a pixel that count. Compression makes a still picture shimmer by less."""
SOON = 10
"""Frames within which motion changes the picture again. A cut changes it only once."""


def is_still(clip: Array) -> bool:
    """Say whether a (frames, height, width) clip holds nothing but stills, cuts and brief fades."""
    earlier, changes, last_move = clip[0], 0, -SOON - 1
    for time, frame in enumerate(clip):
        if not _is_visible(frame - earlier):
            continue
        changes += 1
        if not _is_fade(earlier, frame):
            if time - last_move <= SOON:
                return False
            last_move = time
        earlier = frame
    return changes < len(clip) / 2


def _is_visible(difference: Array) -> bool:
    """Either much of the picture changes a little, or a small thing changes it a lot."""
    size = np.abs(difference)
    return bool(np.mean(size > FAINT) > 1e-3 or np.sum(size > STRONG) > 3)


def _is_fade(first: Array, second: Array) -> bool:
    """Say whether one frame is the other with less contrast, or another brightness."""
    dim, bright = sorted((frame - frame.mean() for frame in (first, second)), key=np.linalg.norm)
    gain = np.vdot(dim, bright) / (np.vdot(bright, bright) or 1)
    return not _is_visible(dim - gain * bright)
