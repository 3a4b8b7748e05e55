"""What `show` returns."""

import base64
import html
from dataclasses import dataclass


@dataclass(frozen=True, repr=False)
class Picture:
    """A board or a grid with its route. A notebook draws `svg`, and a terminal prints `text`."""

    text: str
    svg: str

    def __repr__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str:
        return self.svg

    def _repr_html_(self) -> str:
        # As an image, its animation cannot clash with that of another picture on the page.
        source = "data:image/svg+xml;base64," + base64.b64encode(self.svg.encode()).decode()
        caption = html.escape(self.text.splitlines()[-1])
        return f'<img src="{source}" alt="{caption}" style="max-width:100%">'
