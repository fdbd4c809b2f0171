"""Events to look at: a picture for a notebook or a paper, and a page for a whole batch."""

from .page import write_page
from .picture import Picture, draw

__all__ = ["Picture", "draw", "write_page"]
