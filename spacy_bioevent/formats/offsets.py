"""Other ways to count offsets than Python's. Files do not say which they use."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate, product

#: A byte order mark is not counted.
NO_BOM = "no BOM"
#: A Windows line end counts as one character.
NO_CR = "no CR"
#: An emoji counts as two, as in Java and JavaScript.
UTF16 = "UTF-16"
#: Bytes are counted, as BioC prescribes.
UTF8 = "UTF-8"


class Ruler:
    """Converts (start, end) between a file's way of counting a text and Python's."""

    def __init__(self, text: str, counting: tuple[str, ...] = ()) -> None:
        self.counting = counting
        self._marks = list(accumulate(_widths(text, counting), initial=0)) if counting else None

    def to_python(self, start: int, end: int) -> tuple[int, int]:
        if self._marks is None:
            return start, end
        return bisect_right(self._marks, start) - 1, bisect_left(self._marks, end)

    def to_file(self, start: int, end: int) -> tuple[int, int]:
        if self._marks is None:
            return start, end
        return self._marks[start], self._marks[end]


def rulers(text: str) -> Iterator[Ruler]:
    """Each way of counting that makes a difference to this text, Python's first."""
    yield Ruler(text)
    choices: list[list[str]] = [
        ["", NO_BOM] if text.startswith("\ufeff") else [""],
        ["", NO_CR] if "\r\n" in text else [""],
        [""] if text.isascii() else ["", UTF16, UTF8] if max(text) > "\uffff" else ["", UTF8],
    ]
    for choice in product(*choices):
        if any(choice):
            yield Ruler(text, tuple(filter(None, choice)))


def _widths(text: str, counting: tuple[str, ...]) -> list[int]:
    if UTF8 in counting:
        widths = [len(char.encode(errors="surrogatepass")) for char in text]
    elif UTF16 in counting:
        widths = [1 + (char > "\uffff") for char in text]
    else:
        widths = [1] * len(text)
    if NO_BOM in counting:
        widths[0] = 0
    if NO_CR in counting:
        at = -1
        while (at := text.find("\r\n", at + 1)) >= 0:
            widths[at] = 0
    return widths
