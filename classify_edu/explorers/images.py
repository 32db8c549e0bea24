"""Small pictures, embedded in the page."""

import base64
import io
from typing import Any

import numpy as np
from matplotlib.colors import to_rgba_array
from PIL import Image


def png_address(codes: Any, colors: Any) -> str:
    """Encode a grid of positions in a list of colours, as a ``data:`` address."""
    image = Image.fromarray(np.ascontiguousarray(codes, dtype=np.uint8))
    palette = (to_rgba_array(colors)[:, :3] * 255).round().astype(np.uint8)
    image.putpalette(palette.tobytes())
    file = io.BytesIO()
    image.save(file, "png")
    return f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"


def tints(colors: Any, strength: Any) -> Any:
    """Mix colours with white, from none of the colour at 0 to all of it at 1."""
    return 1 - np.reshape(strength, (-1, 1)) * (1 - to_rgba_array(colors)[:, :3])
