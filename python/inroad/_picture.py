"""What worlds and answers share: they draw themselves."""

from __future__ import annotations

import html
import struct
from abc import ABC, abstractmethod

from . import _native
from ._types import FilePath

_PIXELS_PER_POINT = 2
_PNG_SIZE = struct.Struct(">16xII")


def for_notebook(png: bytes) -> tuple[bytes, dict[str, int]]:
    """A bitmap with the size at which Jupyter should show it."""
    width, _ = _PNG_SIZE.unpack_from(png)
    return png, {"width": width // _PIXELS_PER_POINT}


class Page(str):
    """The text of a web page, which Jupyter shows in a frame."""

    __slots__ = ()

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)  # This class is private, so no pickle may name it.

    def _repr_html_(self) -> str:
        style = "width: 100%; height: 40em; border: 0"
        page = html.escape(self)
        return f'<iframe sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>'


class Drawable(ABC):
    """Something that has a picture. In Jupyter it displays as that picture."""

    @abstractmethod
    def _subject(self) -> _native.World | _native.Answer: ...

    def draw(self, path: FilePath) -> None:
        """Write a picture: `.png`, `.svg`, or `.html` for a page that replays the plan.

        Raises:
            Error: If the extension is another, or the world was read from that file.
            OSError: If the file cannot be written. An old file is then unharmed.
        """
        _native.call("draw", subject=self._subject(), path=path)

    def _picture(self, kind: str) -> bytes:
        return bytes(_native.call("picture", subject=self._subject(), format=kind))

    def png(self) -> bytes:
        """The picture as the bytes of a PNG file."""
        return self._picture("png")

    def svg(self) -> str:
        """The picture as an SVG document."""
        return self._picture("svg").decode()

    def html(self) -> str:
        """The picture as a page that replays the plan. In Jupyter it displays as that page."""
        return Page(self._picture("html").decode())

    def _repr_png_(self) -> tuple[bytes, dict[str, int]] | None:
        return for_notebook(self.png())
