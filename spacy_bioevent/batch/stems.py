"""File names for documents, whatever their ids hold."""

import logging
import re
import unicodedata

_UNSAFE = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f]|^\.')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.I)
_MAX_BYTES = 230


class Stems:
    """Gives out stems that are valid and distinct on Linux, macOS and Windows alike."""

    def __init__(self) -> None:
        self._uses: dict[str, int] = {}

    def claim(self, id: str) -> str:
        wanted = _UNSAFE.sub("_", id).encode()[:_MAX_BYTES].decode(errors="ignore")
        if not wanted or _WINDOWS_DEVICE.match(wanted):
            wanted = f"_{wanted}"
        stem = wanted
        while _key(stem) in self._uses:
            self._uses[_key(wanted)] += 1
            stem = f"{wanted}~{self._uses[_key(wanted)]}"
        self._uses[_key(stem)] = 1
        if stem != wanted:
            message = "document %s: its name was taken, so its files are named %s"
            logging.getLogger("spacy_bioevent").warning(message, id, stem)
        return stem


def _key(stem: str) -> str:
    return unicodedata.normalize("NFD", stem).casefold()
